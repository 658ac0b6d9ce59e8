"""Letting time pass: magic points come back, effects end and wounds heal."""

from typing import Literal

from rmwidgets._core import roster
from rmwidgets._core.errors import RulesError
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._maps.game_time import DAY
from rmwidgets._systems.runequest import harm
from rmwidgets._systems.runequest.fighter import fighter
from rmwidgets._systems.runequest.formulas import ROUND_SECONDS
from rmwidgets._systems.runequest.state import MAGIC, STAGE, TURNS, WOUNDS, Magic
from rmwidgets._systems.shared import clock
from rmwidgets._systems.shared.clock import Days, Hours
from rmwidgets._systems.shared.effects import passing
from rmwidgets._systems.shared.gear import supplies
from rmwidgets._systems.shared.rolling import throw

WEEK = 7 * DAY


def rest(
    play: Play,
    *,
    hours: Hours = 0,
    days: Days = 0,
    who: tuple[Name, ...] = (),
    activity: Literal["sleep", "rest", "active"] = "rest",
    anyway: bool = False,
) -> None:
    """Everyone regains magic points as the time passes. Only those who rest heal."""
    state, seconds = play.state, clock.span(hours=hours, days=days)
    if not seconds:
        raise RulesError("Say how long, in hours or days.")
    party = [name for name in roster.present(state) if state[ROSTER, name].ours]
    names = [play.name(name) for name in (roster.called(state, who) if who else party)]
    play.title, play.outcome = "Rest", clock.in_words(seconds)
    perils = [
        each
        for name in dict.fromkeys([*names, *party])
        if fighter(state, name).alive
        for each in passing.perils(state, name)
    ]
    if not clock.may_pass(play, perils, anyway=anyway):
        return
    supplies.gather_after_fight(play)
    supplies.keep_lights_burning(play, seconds * (activity == "active"))
    for name in list(state.all(TURNS)):
        state.put(TURNS, name, None)
    state.put(STAGE, "", None)
    passing.pass_rounds(play, seconds // ROUND_SECONDS, "meanwhile")
    for name in roster.everyone_in(state):
        harm.count_down_effects(play, name, seconds // ROUND_SECONDS)
        if (points := regain_magic(play, name, seconds)) and name in names:
            play.say("effect", f"{name}: {points} MP regained")
    for name in names:
        harm.remove_effects(play, name, "prone")
        harm.pick_up(play, name)
        if activity != "active":
            _heal(play, name, seconds)
    supplies.pass_days(play, seconds)
    clock.advance(play, seconds)


def regain_magic(play: Play, name: str, seconds: int) -> int:
    """A day gives back as many magic points as POW. Returns the whole points, and carries the fraction."""
    magic = play.state[MAGIC, name]
    if magic.spent <= 0 or not (me := fighter(play.state, name)).alive:
        return 0
    points, carried = divmod(magic.regained + me.sheet.power * seconds, DAY)
    play.state.put(MAGIC, name, Magic(magic.spent - points, carried) if points < magic.spent else Magic())
    return min(points, magic.spent)


def _heal(play: Play, name: str, seconds: int) -> None:
    """Each full week heals every wounded location, and general damage, by its own roll."""
    me = fighter(play.state, name)
    if not (me.wounds.total and me.alive):
        return
    weeks, mending = divmod(me.wounds.mending + seconds, WEEK)
    play.state.update(WOUNDS, name, mending=mending)
    dice = me.charts.dice["weekly healing"]
    for week in range(1, weeks + 1):
        wounds = play.state[WOUNDS, name]
        if wounds.general:
            points = throw(play, f"{name} week {week}", dice, f"{name}'s general damage, week {week}", name)
            play.state.update(WOUNDS, name, general=max(0, wounds.general - max(0, points)))
        for location in sorted(wounds.at):
            label = f"{name}'s {location}, week {week}"
            points = throw(play, f"{name} week {week} {location}", dice, label, name)
            harm.heal_damage(play, name, max(0, points), location)
    if weeks:
        play.say("effect", f"{name}: damage {me.wounds.total} → {play.state[WOUNDS, name].total}")
