"""What the players know. Their screen and their recap are both built on `known`, and on nothing else."""

import re
from collections.abc import Collection, Iterator
from typing import Any, Literal, NamedTuple

import msgspec

from rmwidgets._core import survey
from rmwidgets._core.board import BOARD, LABELS, SEEN
from rmwidgets._core.grid import Hex
from rmwidgets._core.scene import FIGURES, SHELF, TOKENS, present, scene
from rmwidgets._core.state import Change, Part, State

Curtain = Literal["open", "drawn", "held"]
"""The GM has `drawn` it over the screen. One that is `held` fell by itself, and covers the recap too."""

_NOTICING = re.compile(
    r"\b(alertness|awareness|detect|insight|listen|locate hidden|notic|observ|perce|scan|search|sense|spot"
    r"|surveillance|track)",
    re.IGNORECASE,
)


class Known(NamedTuple):
    """`names` are those in view, and `ours` the party. With no fog, `explored` and `lit` are None."""

    names: list[str]
    ours: list[str]
    explored: set[Hex] | None
    lit: set[Hex] | None


def known(state: State, *, curtained: bool = False) -> Known:
    figures, tokens, fog = state.all(FIGURES), state.all(TOKENS), survey.board(state).fog
    ours = [name for name in present(state) if figures[name].ours]
    if curtained:
        return Known(ours, ours, set(), set())
    explored = None if fog == "off" else set(survey.marked(state.all(SEEN)))
    lit = survey.in_sight(state) if fog == "sight" else explored

    def in_view(name: str) -> bool:
        return not figures[name].hidden and (lit is None or (name in tokens and tokens[name].hex in lit))

    return Known(
        [name for name in present(state) if figures[name].ours or in_view(name)], ours, explored, lit
    )


def notices(skill: object) -> bool:
    """Whether a roll is to notice something. To be told that it failed is to be told too much."""
    return _NOTICING.search(str(skill).replace("_", " ")) is not None


def keep_hidden(before: State, after: State) -> None:
    """Whoever the players could not see before a secret command, they cannot see after it."""
    earlier = before.all(FIGURES) if scene(before).name == scene(after).name else {}
    for name, figure in list(after.all(FIGURES).items()):
        was = earlier.get(name)
        if not (figure.ours or figure.reserve) and (was is None or was.hidden or was.reserve):
            after.update(FIGURES, name, hidden=True)


def uncovers(before: State, after: State, *, by_sight: bool) -> bool:
    """Whether going to another state would lift fog, or show a hidden foe or a secret label.

    Ground that the party would have had in sight counts only `by_sight`.
    """
    if scene(before).name != scene(after).name:
        return False
    figures, labels = after.all(FIGURES), after.all(LABELS)
    for name, was in before.all(FIGURES).items():
        if was.hidden and name in figures and not (figures[name].hidden or figures[name].ours):
            return True
    if any(
        was.secret and key in labels and not labels[key].secret for key, was in before.all(LABELS).items()
    ):
        return True
    if survey.board(before).fog == "off" or (survey.board(after).fog == "sight" and not by_sight):
        return False
    then, now = known(before), known(after)
    if now.explored is None or now.lit is None:
        return True
    return not (now.explored | now.lit) <= (then.explored or set()) | (then.lit or set())


def strangers_in(state: State, text: str, met: Collection[str] = ()) -> list[str]:
    """The foes that a text names, if the players have neither seen nor `met` any of their kind."""
    unseen = [name for name in _unseen(state) if name not in met]
    met = {_kind(name) for name in {*state.all(FIGURES), *met}.difference(unseen)}
    named = [name for name in unseen if _names(text, name if _kind(name) in met else _kind(name))]
    left_behind, met_before = set(), set()
    for shelf in state.all(SHELF).values():
        kinds = {_kind(change.key) for change in shelf if change.part == FIGURES.name}
        if mentioned := {kind for kind in kinds - met if _names(text, kind)}:
            old = _unshelved(shelf)
            left_behind |= mentioned
            met_before |= set(map(_kind, old.all(FIGURES).keys() - _unseen(old)))
    found = [name if _kind(name) in met else _kind(name) for name in named]
    return list(dict.fromkeys([*found, *sorted(left_behind - met_before)]))


def _unseen(state: State) -> list[str]:
    """A foe on ground that has been explored may have been seen there."""
    tokens, fogged, seen = state.all(TOKENS), survey.board(state).fog != "off", state.all(SEEN)

    def explored(name: str) -> bool:
        column, row = tokens[name].hex if name in tokens else (0, 0)
        return seen.get(str(row), "")[column - 1 : column] == "#"

    return [
        name
        for name, figure in state.all(FIGURES).items()
        if not figure.ours and (figure.hidden or figure.reserve or (fogged and not explored(name)))
    ]


def _unshelved(shelf: tuple[Change, ...]) -> State:
    parts: dict[str, Part[Any]] = {part.name: part for part in (FIGURES, TOKENS, BOARD, SEEN)}
    state = State()
    for change in shelf:
        if part := parts.get(change.part):
            state.put(part, change.key, msgspec.convert(change.value, part.kind))
    return state


def _kind(name: str) -> str:
    """Orc, for Orc 1 and Orc 2."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name


def _names(text: str, name: str) -> bool:
    return any(re.search(rf"(?<!\w){re.escape(each)}(?!\w)", text, re.I) for each in _one_or_many(name))


def _one_or_many(name: str) -> Iterator[str]:
    yield from (name, f"{name}s", f"{name}es")
    for one, many in (("f", "ves"), ("y", "ies"), ("man", "men")):
        if name.endswith(one):
            yield name.removesuffix(one) + many
