"""The GM's rulings on experience: how new a deed was, how dangerous, and whose idea."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Any

from msgspec import Meta, Struct

from rmwidgets._core.modifiers import Bonus
from rmwidgets._core.names import fold, match
from rmwidgets._core.past_entries import Moment
from rmwidgets._core.roster import ROSTER, adventurers
from rmwidgets._core.state import State
from rmwidgets._core.validation import Name, check
from rmwidgets._systems.rmss.downtime.charts import scales
from rmwidgets._systems.rolemaster.sheet import SHEETS

NOVELTY = {"usual": 100, "first": 500, "second": 200, "routine": 50}
DANGER = {"some": 100, "none": 50, "danger": 200, "extreme": 300, "foe defeated": 500}
_RISKED = ("maneuvers", "spells")
_ALL = "all"


def _titles(state: State, name: str) -> set[str]:
    member = state[ROSTER, name]
    titles = {_ALL, name, name.rstrip("0123456789 "), member.side, member.group, state[SHEETS, name].race}
    return titles - {""}


class _Options(Struct):
    novelty: Name | dict[Name, Name] = {}
    danger: Name | dict[Name, Name] = {}
    intelligent: tuple[Name, ...] = ()
    ideas: dict[Name, Annotated[float, Meta(ge=0, le=1e9)]] | None = None


class Rulings(Struct):
    """`novelty` and `danger` are by entry number, name or source. The narrowest that fits counts."""

    novelty: dict[str, str]
    danger: dict[str, str]
    intelligent: set[str]
    ideas: dict[str, float] | None

    @classmethod
    def read(cls, options: Mapping[str, Any], events: list[Moment], sources: Iterable[str]) -> "Rulings":
        said = check(options, _Options, "experience")
        if not events:
            return cls({}, {}, set(), None)
        rosters = {id(event.after.all(ROSTER)): event.after for event in events} | {0: events[0].before}
        titles = {
            title
            for state in rosters.values()
            for name in state.all(ROSTER)
            for title in _titles(state, name)
        }
        subjects = [_ALL, *sources, *adventurers(events[-1].after), *(str(event.number) for event in events)]

        def spelled(given: str | dict[str, str], words: Collection[str], what: str) -> dict[str, str]:
            return {
                match(subject, subjects, "entry, character or source to be awarded"): match(word, words, what)
                for subject, word in ({_ALL: given} if isinstance(given, str) else given).items()
            }

        return cls(
            spelled(said.novelty, NOVELTY, "novelty"),
            spelled(said.danger, DANGER, "danger"),
            {fold(match(each, sorted(titles | {_ALL}), "foe, side or race")) for each in said.intelligent},
            said.ideas,
        )

    def multipliers(self, entry: int, name: str, source: str) -> Bonus:
        def ruled(words: Mapping[str, str], otherwise: str) -> str:
            return next((words[key] for key in (str(entry), name, source, _ALL) if key in words), otherwise)

        danger = ruled(self.danger, "some") if source in _RISKED else "some"
        novelty = ruled(self.novelty, "usual")
        return scales((f"danger: {danger}", DANGER[danger]), (f"novelty: {novelty}", NOVELTY[novelty]))

    def is_intelligent(self, state: State, name: str) -> bool:
        return not self.intelligent.isdisjoint(map(fold, _titles(state, name)))

    def idea_shares(self, state: State) -> dict[str, float]:
        names = adventurers(state)
        if self.ideas is None:
            return dict.fromkeys(names, 1)
        return {match(name, names, "member of the party"): weight for name, weight in self.ideas.items()}
