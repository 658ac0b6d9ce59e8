"""Stats lost to death and to the undead, and their slow return."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from rmwidgets._core import past_entries
from rmwidgets._core.cards import plural
from rmwidgets._core.dice import MAX_DICE, Dice
from rmwidgets._core.errors import RulesError
from rmwidgets._core.state import Part
from rmwidgets._core.steps import Play
from rmwidgets._core.validation import Count, Name, plain
from rmwidgets._maps import game_time
from rmwidgets._maps.game_time import DAY, HOUR
from rmwidgets._systems.rmss.downtime import charts
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster import reviving
from rmwidgets._systems.rolemaster.health import HEALTH, PRESERVATION, SOUL_GONE, Timer
from rmwidgets._systems.rolemaster.sheet import SHEETS
from rmwidgets._systems.shared import characters

MENTAL = ("Me", "Re", "Em", "In", "SD", "Pr")
PHYSICAL = ("Co", "Ag", "St", "Qu")
MONTH = 30 * DAY

_BODY_LASTS = 60
_ROUNDS_AT_ONCE = 12
_UNKNOWN_STAT = 100


class Loss(Struct, frozen=True, omit_defaults=True):
    """Points that will come back, and the seconds already spent towards the next of each kind."""

    decayed: dict[str, int] = {}
    drained: int = 0
    convalesced: int = 0
    settled: int = 0


LOSSES = Part("stat loss", Loss, Loss(), travels=True)


def _stats(play: Play, me: Fighter) -> tuple[dict[str, int], dict[str, int]]:
    """Temporary and potential stats. Of a stat line's, only Constitution is known."""
    if record := play.rules.record(play.state, me.name):
        return dict(record.stats), {**record.stats, **record.potentials}
    return {"Co": me.sheet.constitution}, {}


def _set_stats(play: Play, me: Fighter, stats: Mapping[str, int], potentials: Mapping[str, int]) -> None:
    if record := play.rules.record(play.state, me.name):
        changed = plain(replace(record, stats=dict(stats), potentials=dict(potentials)))
        characters.rewrite(play, me.name, characters.rules_for_characters(play.rules).read(me.name, changed))
    else:
        play.state.update(SHEETS, me.name, constitution=stats["Co"])


def lose_stats(
    play: Play,
    *,
    name: Name,
    rounds: Count | None = None,
    sides: Annotated[int, Meta(ge=2, le=100)] | None = None,
    drain: Count | None = None,
) -> None:
    """Roll the stats lost in some `rounds` of death, or apply the Constitution that the undead `drain`."""
    me = Fighter(play.state, play.name(name))
    if drain is None:
        rounds = _rounds_dead(play, me) if rounds is None else rounds
        _decay(play, me, rounds, sides or charts.race_healing(me.sheet.race).decay)
    elif rounds is None:
        _drain(play, me, drain)
    else:
        raise RulesError("Give either the rounds spent dead or the Constitution drained.")


def _drain(play: Play, me: Fighter, points: int) -> None:
    stats, potentials = _stats(play, me)
    was = stats.get("Co", me.sheet.constitution)
    left = max(0, was - points)
    _set_stats(play, me, stats | {"Co": left}, potentials)
    play.state.update(LOSSES, me.name, drained=play.state[LOSSES, me.name].drained + was - left)
    play.title, play.outcome = f"{me.name} is drained", f"Constitution {was} → {left}"
    if not left:
        me.health = replace(me.health, dead=True, timers=(Timer("effect", None, label=SOUL_GONE),))
        play.outcome += ", undead"
        play.say("effect", f"{me.name}'s soul has withered. What rises is for the GM to say.")


def _rounds_dead(play: Play, me: Fighter) -> int:
    round_seconds = play.rules.campaign.round_seconds
    rounds = play.once("rounds dead", lambda: _seconds_of_decay(play, me) // round_seconds)
    if not rounds:
        raise RulesError(f"The log shows no rounds of decay for {me.name}. Give rounds, or drain.")
    return rounds


def _seconds_of_decay(play: Play, me: Fighter) -> int:
    """How long the latest death has gone unpreserved, less what has been rolled for already."""
    seconds, decaying = 0, False
    for event in past_entries.events(play.state):
        before, after = event.before[HEALTH, me.name], event.after[HEALTH, me.name]
        if (after.dead and not before.dead) or event.card.facts.decayed == me.name:
            seconds, decaying = 0, after.dead
        elif decaying:
            seconds += game_time.now(play.rules, event.after) - game_time.now(play.rules, event.before)
        decaying = decaying and after.dead and not after.effect(PRESERVATION)
    return seconds


def _roll_loss(play: Play, key: str, count: int, sides: int, most: int) -> tuple[int, int]:
    """Throw a die less 1 so many times, or until `most` is reached. Returns the sum and the throws left."""
    lost = 0
    while count and lost < most:
        dice = Dice(min(count, _ROUNDS_AT_ONCE), sides)
        label = f"{key}, {dice}-{dice.count}"
        rolled = play.roll(f"{key} {count}", dice, label, quiet=True).total
        play.say("roll", f"{rolled} -{dice.count} = {rolled - dice.count}", label)
        lost, count = lost + rolled - dice.count, count - dice.count
    return lost, count


def _decay(play: Play, me: Fighter, rounds: int, sides: int) -> None:
    stats, potentials = _stats(play, me)
    hour, lost = HOUR // play.rules.campaign.round_seconds, {}
    for stat in (*MENTAL, *PHYSICAL):
        now, potential = stats.get(stat, _UNKNOWN_STAT), potentials.get(stat, 0)
        if stat in MENTAL:
            fall, at_zero = _roll_loss(play, stat, rounds, sides, now)
            deeper, _ = _roll_loss(play, f"{stat} potential", at_zero // hour, 10, potential)
        else:
            fall, _ = _roll_loss(play, stat, max(0, rounds - _BODY_LASTS) // hour, 10, now + potential)
            deeper = max(0, fall - now)
        lost[stat] = min(now, fall)
        if stat in stats:
            stats[stat] = now - lost[stat]
        if stat in potentials:
            potentials[stat] = max(0, potential - deeper)
    _set_stats(play, me, stats, potentials)
    earlier = play.state[LOSSES, me.name].decayed
    owed = {stat: points for stat in lost if (points := lost[stat] + earlier.get(stat, 0))}
    play.state.update(LOSSES, me.name, decayed=owed)
    play.facts.decayed = me.name
    play.title = f"{me.name} was dead for {plural(rounds, 'round')}"
    play.outcome = ", ".join(f"{stat} -{points}" for stat, points in lost.items() if points) or "no loss"
    if not potentials:
        play.say("note", "A stat line holds only Constitution. Change its bonuses to suit.")
    if 0 in stats.values():
        play.say("effect", f"With a stat at 0, {me.name} lies in a coma even if revived.")
        me.health = me.health.comatose()


def regain_stats(play: Play, me: Fighter, seconds: int) -> None:
    """Each decayed stat gets back a point a month, as far as its potential."""
    loss = play.state[LOSSES, me.name]
    if not loss.decayed:
        return
    months, over = divmod(loss.convalesced + seconds, MONTH)
    owed = {stat: points - months for stat, points in loss.decayed.items() if points > months}
    play.state.update(LOSSES, me.name, decayed=owed, convalesced=over if owed else 0)
    if months:
        _raise_stats(play, me, {stat: min(points, months) for stat, points in loss.decayed.items()})


def regain_soul(play: Play, me: Fighter, seconds: int, *, resting: bool, sacred: bool, holy: bool) -> None:
    """Regain drained Constitution: a point for a day's rest, or for a week in one place."""
    loss = play.state[LOSSES, me.name]
    if not loss.drained or me.health.dead:
        return
    points, over = divmod(loss.settled + seconds * (7 if resting else 1), 7 * DAY)
    points *= 2 if sacred else 1
    if holy and (days := min(seconds // DAY, MAX_DICE)):
        dice = Dice(days, 10)
        points += (rolled := play.roll(f"holy {me.name}", dice, "Holy ground", me.name, quiet=True).total)
        play.say("roll", str(rolled), f"{me.name}, holy ground, {dice}")
    left = max(0, loss.drained - points)
    play.state.update(LOSSES, me.name, drained=left, settled=over if left else 0)
    if points:
        _raise_stats(play, me, {"Co": loss.drained - left})


def _raise_stats(play: Play, me: Fighter, gains: Mapping[str, int]) -> None:
    stats, potentials = _stats(play, me)
    for stat in stats.keys() & gains.keys():
        raised = stats[stat] + gains[stat]
        stats[stat] = max(stats[stat], min(raised, potentials.get(stat, raised)))
    regained = ", ".join(f"{points} {stat}" for stat, points in gains.items())
    play.say("effect", f"{play.name(me.name)} regains {regained}")
    _set_stats(play, me, stats, potentials)
    reviving.wake(play, me)
