"""What effects do to a combatant's things, which is the same in every system."""

from typing import Literal

from msgspec.structs import replace

from rmwidgets._systems.shared.effects.subject import Subject
from rmwidgets._systems.shared.equipping import gear_of
from rmwidgets._systems.shared.gear import belongings


class Owner(Subject):
    def clear_things(self, field: Literal["looks", "curse"]) -> dict[str, str]:
        gear = gear_of(self.play.state, self.name)
        had = {item: text for item, thing in gear.items() if (text := getattr(thing, field))}
        if had:
            cleared = {item: replace(gear[item], **{field: ""}) for item in had}
            belongings.put(self.play, self.name, gear=gear | cleared)
        return had
