"""Losing a level with the experience for it."""

from typing import Any

from rmwidgets._core.names import find
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._systems.rmss.character.record import level_earned, level_stage
from rmwidgets._systems.rmss.character.totals import totals_of
from rmwidgets._systems.shared import characters


def level_kept(level: int, before: int, now: int) -> int:
    """The level left when experience changes. One that the GM gave without the experience stands."""
    return min(level, max(1, level_earned(now))) if level <= level_earned(before) else level


def revise(play: Play, *, name: Name, fields: dict[str, Any]) -> None:
    """Set fields of a record. A fall in experience can take the level down, but never the ranks."""
    record = characters.record(play, play.name(name))
    now = fields.get(find("experience", fields) or "")
    if str(now).removeprefix("-").isdecimal() and len(str(now)) < 12 and not find("level", fields):
        level = level_kept(record.level, record.experience, int(str(now)))
        if level < record.level:
            # Noting their points marks the levels as held, so that regaining them brings nothing new.
            me = totals_of(record)
            lost = range(level + 1, record.level + 1)
            unnoted = (each for each in lost if level_stage(each) not in record.points)
            held = {f"points.{level_stage(each)}": me.development_points(each) for each in unnoted}
            fields = fields | {"level": level} | held
            play.say("effect", f"{play.name(name)} falls to level {level}, and keeps all ranks.")
    characters.revise(play, name=name, fields=fields)
