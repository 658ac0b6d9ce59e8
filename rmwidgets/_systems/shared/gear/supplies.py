"""What fights and days use up: ammunition, thrown weapons, food and light. Only what is listed is counted."""

import math
import re

from msgspec.structs import replace

from rmwidgets._core import roster
from rmwidgets._core.cards import plural
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play
from rmwidgets._maps import game_time
from rmwidgets._maps.scene import scene
from rmwidgets._systems.shared.effects.subject import subject
from rmwidgets._systems.shared.equipping import at_hand, gear_of
from rmwidgets._systems.shared.gear import belongings
from rmwidgets._systems.shared.things import counted, find_thing, is_ammunition, stock

SPENT = Part("spent", dict[str, int], {})
"""What each has shot or thrown in this encounter, and has not yet gathered."""


def spend(play: Play, name: str, weapon: str, table: str) -> None:
    """Spend a shot or a throw. The best ammunition goes first, since that is whose bonus counts."""
    gear = gear_of(play.state, name)
    if ready := [item for item in stock(gear, weapon, table) if item in at_hand(gear)]:
        item = max(ready, key=lambda each: gear[each].bonus)
        belongings.remove(play, name, item, 1, keep_entry=True)
        play.say("effect", f"{name}: {item}, {gear[item].count - 1} left")
        spent = play.state[SPENT, name]
        play.state.put(SPENT, name, spent | {item: spent.get(item, 0) + 1})


def is_counted(play: Play, item: str) -> bool:
    """Whether having none of it matters, so that it stays listed at 0."""
    return _is_food(play, item) or is_ammunition(item)


def is_missed(play: Play, name: str, item: str) -> bool:
    """Whether it stays listed at 0 when it leaves that owner. A stat line's attack needs its weapon."""
    attacks = {} if play.rules.record(play.state, name) else subject(play, name).attack_tables
    return is_counted(play, item) or any(find_thing(each.removeprefix("thrown "), [item]) for each in attacks)


def gather(play: Play, *, who: tuple[str, ...] = ()) -> None:
    """Pick up thrown weapons, and the half of the ammunition that is fit to shoot again."""
    names = roster.called(play.state, who) if who else list(play.state.all(SPENT))
    ours = [name for name in names if who or play.state[ROSTER, name].ours]
    play.title, play.outcome = (
        "Gathering",
        "; ".join(filter(None, (_gather(play, n) for n in ours))) or "nothing",
    )


def gather_after_fight(play: Play) -> None:
    """Those of the party who are awake gather by themselves, once no foe is standing."""
    state = play.state
    if play.narrated and (names := [name for name in state.all(SPENT) if state[ROSTER, name].ours]):
        up = [name for name in roster.in_play(state) if play.rules.stands(state, name)]
        if up and all(state[ROSTER, name].ours or state[ROSTER, name].hidden for name in up):
            for name in names:
                _gather(play, name)


def _gather(play: Play, name: str) -> str:
    found = []
    for item, spent in play.state[SPENT, name].items():
        gear = gear_of(play.state, name)
        back = spent // 2 if is_counted(play, item) else spent
        if back and item in gear:
            belongings.change(play, name, item, count=gear[item].count + back)
            play.say(
                "effect",
                f"{play.name(name)} gathers {back} of {spent}: {item}, {gear[item].count + back} in all",
            )
            found.append(counted(item, back))
    play.state.put(SPENT, name, None)
    return f"{name}: {', '.join(found)}" if found else ""


def _is_food(play: Play, item: str) -> bool:
    row = play.tables.lists.item(item)
    return row.kind == "food" if row else re.search(r"\brations?\b", item.lower()) is not None


def living_party(play: Play) -> list[str]:
    """Those of the party who eat its food and share its loot, as its mounts and captives do not."""
    return [name for name in roster.adventurers(play.state) if subject(play, name).alive]


def food_of(play: Play, name: str) -> int | None:
    """The days' food that it carries. None if its food is not counted."""
    counts = [thing.count for item, thing in gear_of(play.state, name).items() if _is_food(play, item)]
    return sum(counts) if counts else None


def pass_days(play: Play, seconds: int) -> None:
    """At each midnight in this time, everyone of the party eats a day's food, and daily items are renewed."""
    now = game_time.now(play.rules, play.state)
    days = (now + seconds) // game_time.DAY - now // game_time.DAY
    for name in living_party(play) if days else ():
        before = gear_of(play.state, name)
        gear, hungry = {item: replace(thing, used=0) for item, thing in before.items()}, days
        food = [item for item in gear if _is_food(play, item)]
        for item in food:
            if eaten := min(hungry, gear[item].count):
                gear[item], hungry = replace(gear[item], count=gear[item].count - eaten), hungry - eaten
                play.say("effect", f"{play.name(name)} eats {eaten}: {item}, {gear[item].count} left")
        if food and hungry:
            play.say("effect", f"{play.name(name)} has no food for {plural(hungry, 'day')}.")
        if gear != before:
            belongings.put(play, name, gear=gear)


def keep_lights_burning(play: Play, seconds: int) -> None:
    """While the party is up and about, a light that would burn out is followed by the next.

    None is needed on the road, where they go by day.
    """
    round_seconds = play.rules.campaign.round_seconds
    for name in () if scene(play.state).grid.overland else living_party(play):
        me = subject(play, name)
        for light in (each for each in me.effects if each.kind == "light" and each.rounds_left):
            gear, row = gear_of(play.state, name), play.tables.lists.item(light.name)
            item = find_thing(light.name, at_hand(gear))
            burns = int(row.hours * game_time.HOUR) // round_seconds if row else 0
            short = seconds // round_seconds - (light.rounds_left or 0) + 1
            if item and burns and short > 0:
                count = min(gear[item].count, math.ceil(short / burns))
                steps = tuple(
                    replace(step, end=step.end and step.end + count * burns) for step in light.steps
                )
                me.effects = tuple(
                    replace(light, steps=steps) if each is light else each for each in me.effects
                )
                belongings.remove(play, name, item, count)
                play.say(
                    "effect",
                    f"{play.name(name)} lights {count} more: {item}, {gear[item].count - count} left",
                )
