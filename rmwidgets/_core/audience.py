"""What the players know. Their screen and their recap are both built on `known`, and on nothing else."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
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
_EPITHETS = {
    *("a", "at", "in", "of", "on", "s", "the", "cave", "water", "wild", "old", "young"),
    *("black", "brown", "dark", "gray", "grey", "red", "white", "great", "large", "little", "small"),
}
"""Words of a name that say nothing by themselves."""
_SHELVES_KEPT = 1000
_on_shelves: dict[int, tuple[object, frozenset[str]]] = {}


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
    """The foes that a text seems to name, by a word that fits nobody the players have seen or `met`."""
    said, unseen = _words(text), [name for name in _unseen(state) if name not in met]
    familiar = set().union(*map(_calls, {*state.all(FIGURES), *met}.difference(unseen)))
    named = [_kind(name) for name in unseen if said & _calls(name) - familiar]
    # Of a kind that they know, only this very one is a secret.
    named += [name for name in unseen if _kind(name) not in (name, *named) and _has(text, name)]
    left_behind: list[str] = []
    for shelf in state.all(SHELF).values():
        if said & _shelved_calls(shelf) - familiar:
            old = _unshelved(shelf)
            left_behind += (hidden := _unseen(old))
            familiar = familiar.union(*map(_calls, old.all(FIGURES).keys() - hidden))
    named += [_kind(name) for name in left_behind if said & _calls(name) - familiar]
    return list(dict.fromkeys(named))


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


def _shelved_calls(shelf: tuple[Change, ...]) -> frozenset[str]:
    """A campaign has many shelves, which never change and cannot be hashed."""
    if id(shelf) not in _on_shelves:
        if len(_on_shelves) > _SHELVES_KEPT:
            _on_shelves.clear()
        names = (change.key for change in shelf if change.part == FIGURES.name)
        _on_shelves[id(shelf)] = shelf, frozenset().union(*map(_calls, names))
    return _on_shelves[id(shelf)][1]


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


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))


def _has(text: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE) is not None


@lru_cache(maxsize=4096)
def _calls(name: str) -> frozenset[str]:
    """What one or many might be called: orc, orcs, archer and archers, for Orc Archer 2."""
    words = _words(name) - _EPITHETS or _words(name)
    return frozenset(each for word in words for each in _one_or_many(word))


def _one_or_many(word: str) -> Iterator[str]:
    yield from (word, f"{word}s", f"{word}es")
    for one, many in (("f", "ves"), ("y", "ies"), ("man", "men")):
        if word.endswith(one):
            yield word.removesuffix(one) + many
