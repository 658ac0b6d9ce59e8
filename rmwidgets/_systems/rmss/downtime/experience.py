"""The experience that each member of the party has earned, worked out from the log."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rmwidgets._core.cards import plural
from rmwidgets._core.dice import nearest
from rmwidgets._core.facts import Landing
from rmwidgets._core.modifiers import Bonus, Modifier, adding, total
from rmwidgets._core.names import find, fold
from rmwidgets._core.past_entries import Earning, Moment
from rmwidgets._core.roster import ROSTER, adventurers
from rmwidgets._core.state import State
from rmwidgets._maps.scene import scene
from rmwidgets._systems.rmss.downtime import charts
from rmwidgets._systems.rmss.downtime.charts import scales
from rmwidgets._systems.rmss.downtime.experience_multipliers import Rulings
from rmwidgets._systems.rmss.downtime.travel import VOYAGES
from rmwidgets._systems.rmss.fighter import Fighter
from rmwidgets._systems.rolemaster.charts import moving_result
from rmwidgets._systems.rolemaster.health import HEALTH

SOURCES = ("hits", "criticals", "kills", "maneuvers", "spells", "ideas", "travel", "other")

_NOT_IN_BATTLE = ("add", "start", "edit", "revise", "rest", "travel", "pursue", "lose_stats")
_SEVERITIES = "ABCDEFGHIJ"
_LEAST_FELT = {"normal": 1, "large": 2, "super-large": 4}
_CRITICAL_BY_SIZE = {"normal": 100, "large": 150, "super-large": 200}
_KILL_BY_SIZE = {"normal": 100, "large": 150, "super-large": 300}
_WITHOUT_A_KILL = {"surrendered": 100, "fled": 50}
_REGIONS = {"familiar": 0, "civilized": 50, "ordinary": 100, "dangerous": 200, "extreme": 300}

Foe = tuple[str, str, int]
"""Its encounter, its name, and how many of that name have been added before it."""


@dataclass
class _FoeHistory:
    """Who has fought one foe so far, and the points that its criticals have earned."""

    assailants: set[str] = field(default_factory=set)
    last_striker: str = ""
    criticals: int = 0
    beaten: bool = False
    paid: int = 0  # The points for its flight, if it has fled.


def earnings(events: list[Moment], since: int, options: Mapping[str, Any]) -> list[Earning]:
    tally = _Tally(Rulings.read(options, events, SOURCES))
    # Whether someone fought alone is known only at the end.
    histories = [tally.histories_at(event) for event in events]
    earned = [
        earning
        for event, history in zip(events, histories, strict=True)
        for earning in tally.of(event, history)
        if event.number > since
    ]
    for number, old, new in (
        (each.number, *pair) for each in events for pair in each.card.facts.renamed.items()
    ):
        earned = [e._replace(name=new) if e.name == old and (e.entry or 0) < number else e for e in earned]
    return earned + _ideas(earned, events, tally.rulings)


def _ours(state: State, name: str) -> bool:
    return name in state.all(ROSTER) and state[ROSTER, name].ours


def _health_changed(event: Moment) -> list[str]:
    """Those whose health an event changed, other than by arriving or leaving."""
    there = event.before.all(ROSTER), event.after.all(ROSTER)
    names = (change.key for change in event.changes if change.part == HEALTH.name)
    return [name for name in names if all(name in each for each in there) and event.action != "start"]


def _blows(event: Moment) -> list[Landing]:
    """A critical that the GM deals out counts as a blow from nobody."""
    facts = event.card.facts
    if event.action == "critical" and facts.target and facts.criticals:
        column = facts.criticals[0].column
        return [Landing(facts.target, "", 0, column if column in tuple(_SEVERITIES) else "")]
    return facts.blows


def _given_up(event: Moment) -> list[str]:
    """The foes who surrender or flee."""
    stances = event.card.facts.stances.items()
    return [name for name, to in stances if to in _WITHOUT_A_KILL and not _ours(event.before, name)]


def _in_melee(event: Moment) -> bool:
    return event.action == "attack" and Fighter(event.after, event.card.facts.actor or "").turn.in_melee


def _severity(event: Moment, blow: Landing) -> int:
    """The severity of a blow's critical, from 1 for an A. It is 0 for none, or for one that was ignored."""
    sheet = Fighter(event.before, blow.target).sheet
    step = _SEVERITIES.index(blow.severity) + 1 if blow.severity else 0
    felt = any(not find(each.table, sheet.immune) for each in event.card.facts.criticals)
    return step if felt and step >= _LEAST_FELT[sheet.size] else 0


class _Tally:
    def __init__(self, rulings: Rulings) -> None:
        self.rulings = rulings
        self._histories: defaultdict[Foe, _FoeHistory] = defaultdict(_FoeHistory)
        self._arrivals: Counter[str] = Counter()

    def histories_at(self, event: Moment) -> dict[str, _FoeHistory]:
        """The histories of those whom an event touches."""
        if event.action == "add":
            self._arrivals.update(event.after.all(ROSTER).keys() - event.before.all(ROSTER).keys())
        for old, new in event.card.facts.renamed.items():
            self._rename(scene(event.before).name, old, new)
        touched = {*_health_changed(event), *_given_up(event), *(blow.target for blow in _blows(event))}
        here = scene(event.before).name
        histories = {name: self._histories[here, name, self._arrivals[name]] for name in touched}
        for blow in _blows(event):
            if _in_melee(event):
                histories[blow.target].assailants.add(event.card.facts.actor or "")
        return histories

    def _rename(self, here: str, old: str, new: str) -> None:
        self._histories[here, new, self._arrivals[new]] = self._histories[here, old, self._arrivals[old]]

    def of(self, event: Moment, histories: Mapping[str, _FoeHistory]) -> Iterator[Earning]:
        for blow in _blows(event):
            yield from self._blow(event, blow, histories[blow.target])
        for name in _health_changed(event):
            if _ours(event.before, name):
                yield from self._harm_taken(event, name)
            else:
                yield from self._kill(event, name, histories[name])
        for name in _given_up(event):
            yield from self._defeat(event, name, histories[name])
        yield from self._deeds(event)

    def _earn(self, event: Moment, name: str, source: str, what: str, *bonus: Modifier) -> Earning:
        ruled = self.rulings.multipliers(event.number, name, source)
        return Earning(event.number, name, source, what, (*bonus, *ruled))

    def _blow(self, event: Moment, blow: Landing, history: _FoeHistory) -> Iterator[Earning]:
        actor, target, step = event.card.facts.actor or "", blow.target, _severity(event, blow)
        foe, critical = Fighter(event.before, target), f"{_SEVERITIES[step - 1]} critical"
        if foe.health.dead:
            return
        if _ours(event.before, target):
            if step:
                points = Modifier(critical, 100 * step)
                yield self._earn(event, target, "criticals", f"takes {critical}", points)
            return
        if actor and blow.hits:
            history.last_striker = actor
        if not _ours(event.before, actor) or foe.member.peaceful:
            return
        felled = foe.conscious and not Fighter(event.after, target).conscious
        if blow.hits:
            steps = (Modifier("hits", blow.hits), *scales(("foe knocked out", 200 if felled else 100)))
            yield self._earn(event, actor, "hits", f"hits {target}", *steps)
        # The blow that fells a foe has all that is left of the kill instead.
        if step and (history.beaten or not felled):
            bonus = self._critical(event, foe, step, alone=_in_melee(event) and history.assailants == {actor})
            left = max(0, total(self._kill_points(event, actor, foe)) - history.criticals)
            bonus += (Modifier("left of the kill", left, "cap"),) * (total(bonus) > left)
            history.criticals += total(bonus)
            yield self._earn(event, actor, "criticals", f"{critical} on {target}", *bonus)

    def _critical(self, event: Moment, foe: Fighter, step: int, *, alone: bool) -> Bonus:
        level, size = foe.sheet.level, foe.sheet.size
        states = (
            ("dying", 0, foe.health.dies_in),
            ("helpless", 10, not foe.conscious),
            ("down", 20, foe.under("prone")),
            ("stunned", 50, foe.stunned),
        )
        state = next(((label, percent) for label, percent, holds in states if holds), ("", 100))
        return (
            Modifier(f"{_SEVERITIES[step - 1]} on level {level}", nearest(5 * (level or 0.5) * step)),
            *scales(state, ("alone", 200 if alone else 100), (size, _CRITICAL_BY_SIZE[size])),
        )

    def _kill_points(self, event: Moment, killer: str, foe: Fighter) -> Bonus:
        mine, theirs = Fighter(event.before, killer).sheet, foe.sheet
        kin = theirs.race and fold(theirs.race) == fold(mine.race)
        return (
            Modifier(f"level {theirs.level} by {mine.level}", charts.kill_points(theirs.level, mine.level)),
            *scales(
                ("own race", 200 if kin else 100),
                ("intelligent", 150 if self.rulings.is_intelligent(event.before, foe.name) else 100),
                (theirs.size, _KILL_BY_SIZE[theirs.size]),
            ),
        )

    def _kill(self, event: Moment, name: str, history: _FoeHistory) -> Iterator[Earning]:
        """The points for felling a foe. One who drops later, as by bleeding, goes to whoever last hurt it."""
        foe = Fighter(event.before, name)
        if history.beaten or foe.member.peaceful or not foe.conscious or Fighter(event.after, name).conscious:
            return
        actor = event.card.facts.actor or name
        killer = history.last_striker if actor == name else actor
        if _ours(event.before, killer):
            history.beaten = True
            worth = self._kill_points(event, killer, foe)
            given = min(history.criticals, total(worth))
            earlier = adding(("criticals", -given), ("its flight", -min(history.paid, total(worth) - given)))
            yield self._earn(event, killer, "kills", f"fells {name}", *worth, *earlier)

    def _defeat(self, event: Moment, name: str, history: _FoeHistory) -> Iterator[Earning]:
        """What is left of the points for a foe who gives up. If nobody has hurt it, the party shares them."""
        state, foe, how = event.before, Fighter(event.before, name), event.card.facts.stances[name]
        standing = [each for each in adventurers(state) if Fighter(state, each).conscious]
        victors = [history.last_striker] if _ours(state, history.last_striker) else standing
        paid = history.paid
        for victor in () if history.beaten else victors:
            worth = (*self._kill_points(event, victor, foe), *scales((how, _WITHOUT_A_KILL[how])))
            given = min(history.criticals, total(worth))
            rest = adding(("criticals", -given), ("its flight", -min(paid, total(worth) - given)))
            share = scales((f"shared by {len(victors)}", round(100 / len(victors))))
            yield self._earn(event, victor, "kills", f"defeats {name}", *worth, *rest, *share)
            history.paid += total((*worth, *rest, *share))
        history.beaten |= how == "surrendered"

    def _harm_taken(self, event: Moment, name: str) -> Iterator[Earning]:
        was, now = Fighter(event.before, name), Fighter(event.after, name)
        if event.action in _NOT_IN_BATTLE:
            return
        if (hits := now.health.taken - was.health.taken) > 0 and not was.health.dead:
            steps = (Modifier("hits", hits), *scales(("knocked out", 100 if now.conscious else 50)))
            yield self._earn(event, name, "hits", f"takes {plural(hits, 'hit')}", *steps)
        mortal = Modifier(f"level {was.sheet.level} by 1", charts.kill_points(was.sheet.level, 1))
        if was.health.dead and not now.health.dead:
            yield self._earn(event, name, "kills", "is brought back", mortal)
        elif (now.health.dead or now.health.dies_in) and not (was.health.dead or was.health.dies_in):
            yield self._earn(event, name, "kills", "takes a mortal wound", mortal)

    def _deeds(self, event: Moment) -> Iterator[Earning]:
        facts, state = event.card.facts, event.before
        difficulty = facts.difficulty
        for name in facts.passed if difficulty else ():
            if _ours(state, name) and (facts.kind != "moving" or _fully_succeeded(event, name)):
                points = Modifier(difficulty, charts.maneuver_points(difficulty))
                yield self._earn(event, name, "maneuvers", f"{difficulty} maneuver", points)
        if facts.cast and _ours(state, caster := facts.actor or ""):
            level = Fighter(state, caster).sheet.level
            points = Modifier(f"level {facts.level} by {level}", _spell_points(level, facts.level or 0))
            yield self._earn(event, caster, "spells", f"casts {facts.spell}", points)
        for name in facts.travelers:
            if _ours(state, name):
                mode, region = facts.mode, facts.region
                ways = scales((f"by {mode}", 10 if mode in VOYAGES else 100), (region, _REGIONS[region]))
                miles = Modifier("miles", nearest(facts.miles))
                yield self._earn(event, name, "travel", "travels", miles, *ways)


def _fully_succeeded(event: Moment, name: str) -> bool:
    """Whether a moving maneuver came to 100 or more."""
    result = moving_result(event.card.facts.difficulty, event.card.facts.totals[name])
    return int(result) >= 100 if result.isdecimal() else result == "special"


def _spell_points(caster_level: int, spell_level: int) -> int:
    return min(200, max(0, 100 - 10 * (caster_level - spell_level)))


def _ideas(earned: list[Earning], events: list[Moment], rulings: Rulings) -> list[Earning]:
    """Half of what maneuvers, spells and fighting earned, shared equally unless the GM says otherwise."""
    deeds = sum(total(each.bonus) for each in earned if each.source != "travel")
    if not deeds:
        return []
    pool, weights = nearest(deeds / 2), rulings.idea_shares(events[-1].after)
    return [
        Earning(None, name, "ideas", f"half of {deeds} is {pool}", (Modifier("share", share),))
        for name, share in charts.shares(pool, weights).items()
    ]
