"""Resting in RMSS: hits, power points and exhaustion come back, and wounds mend."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple

from rmwidgets._core import requests
from rmwidgets._core.dice import nearest
from rmwidgets._core.modifiers import Modifier, total
from rmwidgets._core.roster import called, party, present
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Name
from rmwidgets._maps.game_time import DAY, HOUR, MINUTE
from rmwidgets._systems.rmss.downtime import recovery, stat_loss
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster import bleeding_out, resistance
from rmwidgets._systems.rolemaster.bonus_items import SLEEP, choose_bonus_item
from rmwidgets._systems.rolemaster.health import COMA
from rmwidgets._systems.rolemaster.idle_rounds import rest_seconds
from rmwidgets._systems.rolemaster.sheet import Sheet
from rmwidgets._systems.shared import clock
from rmwidgets._systems.shared.clock import Days, Hours
from rmwidgets._systems.shared.gear import supplies

Activity = Literal["sleep", "rest", "active"]
NIGHT = 8 * HOUR
"""The hours of each day that go on sleep."""

_ENDED_BY_REST = ("prone", "disarmed")


class Stretch(NamedTuple):
    """Unbroken time spent one way, so many `times` over."""

    activity: Activity
    seconds: int
    times: int = 1

    def __str__(self) -> str:
        times = f"{self.times} × " * (self.times > 1)
        return f"{self.activity} ({times}{clock.in_words(self.seconds)})"


def rest(
    play: Play,
    *,
    hours: Hours | None = None,
    days: Days | None = None,
    who: tuple[Name, ...] | None = None,
    activity: Activity | None = None,
    sacred: bool = False,
    holy: bool = False,
    anyway: bool = False,
) -> None:
    """Rest, by default for a night. With no `activity`, each day is a night's sleep and then rest."""
    seconds = rest_seconds(hours, days)
    names = party(play.state) or present(play.state) if who is None else called(play.state, who)
    play.title = "Time passes" if activity == "active" else "Rest"
    if not bleeding_out.may_go_on(play, names, seconds, anyway=anyway):
        return
    whole_days, over = divmod(seconds, DAY)
    usual = [
        Stretch("sleep", NIGHT, whole_days),
        Stretch("rest", DAY - NIGHT, whole_days),
        Stretch("sleep", min(over, NIGHT)),
        Stretch("rest", max(0, over - NIGHT)),
    ]
    pass_time(play, names, [Stretch(activity, seconds)] if activity else usual, clock.in_words(seconds))
    for me in (
        Fighter(play.state, name) for name in play.state.all(stat_loss.LOSSES) if name in present(play.state)
    ):
        resting = me.name in names and activity != "active"
        stat_loss.regain_soul(play, me, seconds, resting=resting, sacred=sacred, holy=holy)


def pass_time(play: Play, names: Sequence[str], stretches: Sequence[Stretch], outcome: str) -> None:
    """Those named spend the time as given, and the rest of the party are active. Others do not recover."""
    stretches = [each for each in stretches if each.seconds and each.times]
    seconds = sum(each.seconds * each.times for each in stretches)
    supplies.gather_after_fight(play)
    supplies.keep_lights_burning(
        play, sum(each.seconds * each.times for each in stretches if each.activity == "active")
    )
    bleeding_out.run_rounds(play, seconds)
    for name in dict.fromkeys([*names, *party(play.state)]):
        me = Fighter(play.state, name)
        if me.health.dead or bleeding_out.in_peril(me.health):
            continue
        if name in names and any(each.activity == "sleep" and each.seconds >= SLEEP for each in stretches):
            choose_bonus_item(play, me)
        _recover(play, me, stretches if name in names else [Stretch("active", seconds)])
        if seconds >= HOUR:
            recovery.assess(play, me)
        recovery.mend(play, me, seconds)
        stat_loss.regain_stats(play, me, seconds)
        if me.under(COMA):
            play.say("note", f"{play.name(name)} is still in a coma.")
        elif me.under("out"):
            play.say("note", f"{play.name(name)} is still out, until the GM ends it.")
        for effect in _ENDED_BY_REST if me.conscious and seconds >= MINUTE else ():
            me.health = me.health.ending(effect)
    supplies.pass_days(play, seconds)
    clock.advance(play, seconds)
    play.outcome = ", ".join([outcome, *(f"{name} dies" for name in play.facts.dead)])


def _recover(play: Play, me: Fighter, stretches: Sequence[Stretch]) -> None:
    health, sheet = me.health, me.sheet
    co = sheet.bonus("Co")

    def regained(what: str, spent: int, gain: Callable[[Stretch], int]) -> int:
        if not spent:
            return 0
        steps = tuple(Modifier(str(each), each.times * gain(each)) for each in stretches)
        cap = (Modifier("spent", spent, "cap"),) * (total(steps) > spent)
        return max(0, total(play.sum(steps + cap, label=f"{me.name} regains {what}")))

    amounts = {
        "hits": regained("hits", health.taken, lambda each: _regained(each, co, 2 * co)),
        "pp": regained(
            "PP", health.pp_spent, lambda each: _regained(each, _realm_bonus(sheet), _half(sheet.pp))
        ),
        "exhaustion": regained(
            "exhaustion",
            (tired := math.ceil(health.fatigue / 60)),
            lambda each: _exhaustion_regained(each, co, tired),
        ),
    }
    if any(amounts.values()):
        title = play.title
        play.also(requests.heal(me.name, **amounts))
        play.title = title
        left = [f"{sheet.hits - me.health.taken} of {sheet.hits} hits"] * bool(health.taken)
        left += [f"{me.pp_left} of {sheet.pp} PP"] * bool(health.pp_spent and sheet.pp)
        if left:
            play.say("effect", f"{me.name}: {', '.join(left)}")


def _half(amount: int | Fraction) -> int:
    return nearest(Fraction(amount, 2))


def _regained(stretch: Stretch, bonus: int | Fraction, asleep: int) -> int:
    """The hits or PP regained. Three hours of sleep give `asleep`, unless resting would give more."""
    hourly = max(1, _half(bonus))
    threes, hours = divmod(stretch.seconds // HOUR, 3)
    if stretch.activity == "active":
        return threes
    return threes * max(3 * hourly, asleep if stretch.activity == "sleep" else 0) + hours * hourly


def _exhaustion_regained(stretch: Stretch, co: int, spent: int) -> int:
    minutes = stretch.seconds // MINUTE
    if stretch.activity == "active":
        return minutes // 3
    return spent if stretch.activity == "sleep" and minutes >= 30 else minutes * max(1, 1 + _half(co))


def _realm_bonus(sheet: Sheet) -> Fraction:
    stats = {stat for realm in sheet.realm or ("essence",) for stat in resistance.STATS[realm]}
    return Fraction(sum(map(sheet.bonus, stats)), len(stats))
