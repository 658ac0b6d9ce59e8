"""The log as tables. Their columns are public, and described in docs/log.md."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from rmwidgets._core.cards import Card
from rmwidgets._core.dice import D100
from rmwidgets._core.past_entries import Moment
from rmwidgets._core.roster import ROSTER, Member
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._engine import senders
from rmwidgets._engine.records import Entry

if TYPE_CHECKING:
    import pandas as pd

_WHEN: dict[str, Any] = {"entry": int, "scene": str, "round": int}
_FACTS = ("actor", "target", "weapon", "total", "cell", "hits")
_OUTCOME = ("criticals", "summary", "rulings", "secret", "sender", "typed_by")
_COMMANDS = ("entry", "time", "scene", "round", "action", *_FACTS, *_OUTCOME)
_COUNTS = ("attacks", "hits_given", "hits_taken", "criticals", "felled")


def commands(entries: Sequence[Entry]) -> "pd.DataFrame":
    import pandas as pd

    rows = [_command(entry, entry.card) for entry in entries if entry.card]
    kinds: dict[str, Any] = _WHEN | {"total": "Int64", "hits": "Int64", "criticals": int, "secret": bool}
    frame = pd.DataFrame(rows, columns=list(_COMMANDS)).astype(kinds)
    return frame.assign(time=pd.to_datetime(frame["time"], utc=True, format="ISO8601"))


def _command(entry: Entry, card: Card) -> tuple[Any, ...]:
    when = (entry.number, entry.time, entry.scene, entry.round)
    facts = (*attrgetter(*_FACTS)(card.facts), _criticals(card))
    seats = entry.answers.get(senders.SENDER, "GM"), ", ".join(senders.rollers(entry.answers, typed=True))
    return (*when, entry.request.do, *facts, card.summary, " ".join(card.rulings), card.secret, *seats)


def _criticals(card: Card) -> int:
    """How many criticals a card has: those rolled on a table, or one for a critical success."""
    struck = card.facts.cell == "critical" and card.facts.hits
    return len(card.facts.criticals) or int(bool(struck))


def throws(entries: Sequence[Entry]) -> "pd.DataFrame":
    import pandas as pd

    rows = [
        (entry.number, entry.scene, entry.round, who or None, entry.request.do, dice, throw)
        for entry in entries
        for key, (who, dice) in entry.rolled.items()
        for throw in entry.answers[key]
    ]
    frame = pd.DataFrame(rows, columns=[*_WHEN, "who", "action", "dice", "throw"])
    return frame.astype(_WHEN | {"throw": int})


def summary(rules: Ruleset, entries: Sequence[Entry], newest_first: Iterable[Moment]) -> "pd.DataFrame":
    import pandas as pd

    counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
    members: dict[str, Member] = {}
    for moment in newest_first:
        facts, present = moment.card.facts, moment.after.all(ROSTER)
        for name in moment.card.who:
            if name in present:
                members.setdefault(name, present[name])
        actor = counts[facts.actor or ""]
        actor["attacks"] += facts.weapon is not None
        actor["criticals"] += _criticals(moment.card)
        for name, lost, felled in _harm(rules, moment):
            counts[name]["hits_taken"] += lost
            if name != facts.actor:
                actor.update(hits_given=lost, felled=int(felled))

    names = sorted(members, key=lambda name: (not members[name].ours, members[name].seat))
    rows = [(members[name].side, *(counts[name][each] for each in _COUNTS)) for name in names]
    frame = pd.DataFrame(rows, pd.Index(names, name="name"), ["side", *_COUNTS])
    thrown = throws(entries).query(f"dice == '{D100}'")
    luck = thrown.assign(high=thrown["throw"] >= 96, low=thrown["throw"] <= 5).groupby("who")
    dice = luck.agg(
        rolls=("throw", "size"),
        mean_roll=("throw", "mean"),
        high_rolls=("high", "sum"),
        low_rolls=("low", "sum"),
    )
    whole = ("rolls", "high_rolls", "low_rolls")
    frame = frame.join(dice.round(1)).fillna(dict.fromkeys(whole, 0))
    return frame.astype(dict.fromkeys((*_COUNTS, *whole), int))


def _harm(rules: Ruleset, moment: Moment) -> Iterator[tuple[str, int, bool]]:
    """Each combatant's name, hits lost and whether it fell. The states are compared, so bleeding counts."""
    for name in moment.card.who:
        if name in moment.before.all(ROSTER) and name in moment.after.all(ROSTER):
            was, now = rules.status(moment.before, name), rules.status(moment.after, name)
            lost = (now.full_health - now.health) - (was.full_health - was.health)
            yield name, max(0, lost), was.conscious and not now.conscious
