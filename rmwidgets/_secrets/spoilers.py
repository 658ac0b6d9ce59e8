"""Whether a note or a roll would give something away, so that it is secret unless the GM says otherwise."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import Any

import msgspec

from rmwidgets._core.caching import Keyed
from rmwidgets._core.names import kind_of
from rmwidgets._core.roster import ROSTER
from rmwidgets._core.state import Change, Part, State
from rmwidgets._maps import map_state
from rmwidgets._maps.layers import BOARD, SEEN
from rmwidgets._maps.scene import SHELF, TOKENS

_NOTICING = re.compile(
    r"\b(alertness|awareness|detect|insight|listen|locate hidden|notic|observ|perce|scan|search|sense|spot"
    r"|surveillance|track)",
    re.IGNORECASE,
)
_COMMON_WORDS = {
    *("a", "at", "in", "of", "on", "s", "the", "cave", "water", "wild", "old", "young"),
    *("black", "brown", "dark", "gray", "grey", "red", "white", "great", "large", "little", "small"),
}
"""Words that are too common to identify a foe by themselves."""


def is_noticing(skill: object) -> bool:
    """Whether a skill is for noticing things. Such a roll is secret, since even a failure is a clue."""
    return _NOTICING.search(str(skill).replace("_", " ")) is not None


def unseen_foes_in(state: State, text: str, met: Collection[str] = ()) -> list[str]:
    """The foes that a text seems to name, by a word that fits nobody the players have seen or `met`."""
    said, unseen = _words(text), [name for name in _unseen(state) if name not in met]
    familiar = set().union(*map(_words_for, {*state.all(ROSTER), *met}.difference(unseen)))
    aliases = ((name, alias) for name in unseen for alias in (name, *state[ROSTER, name].formerly))
    named = [kind_of(name) for name, alias in aliases if said & _words_for(alias) - familiar]
    # If the players know others of its kind, only a foe's full name gives it away.
    named += [name for name in unseen if kind_of(name) not in (name, *named) and _mentions(text, name)]
    left_behind: list[str] = []
    for shelf in state.all(SHELF).values():
        if said & _shelved_words(Keyed(id(shelf), shelf)) - familiar:
            old = _unshelved(shelf)
            left_behind += (hidden := _unseen(old))
            familiar = familiar.union(*map(_words_for, old.all(ROSTER).keys() - hidden))
    named += [kind_of(name) for name in left_behind if said & _words_for(name) - familiar]
    return list(dict.fromkeys(named))


def _unseen(state: State) -> list[str]:
    """The foes that the players cannot have seen. One on explored ground counts as seen."""
    tokens, fogged, seen = state.all(TOKENS), map_state.board(state).fog != "off", state.all(SEEN)

    def explored(name: str) -> bool:
        column, row = tokens[name].hex if name in tokens else (0, 0)
        return bool(seen.get(str(row), "")[column - 1 : column].strip())

    return [
        name
        for name, member in state.all(ROSTER).items()
        if not member.ours
        and (member.hidden or member.reserve or (fogged and not explored(name) and member.stance != "fled"))
    ]


@lru_cache(maxsize=1000)
def _shelved_words(shelf: Keyed[tuple[Change, ...]]) -> frozenset[str]:
    """The words for everyone in a shelved encounter. Cached, as each note is checked against all."""
    names = (change.key for change in shelf.value if change.part == ROSTER.name)
    return frozenset().union(*map(_words_for, names))


def _unshelved(shelf: tuple[Change, ...]) -> State:
    parts: dict[str, Part[Any]] = {part.name: part for part in (ROSTER, TOKENS, BOARD, SEEN)}
    state = State()
    for change in shelf:
        if part := parts.get(change.part):
            state.put(part, change.key, msgspec.convert(change.value, part.kind))
    return state


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", text.casefold()))


def _mentions(text: str, name: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text, re.IGNORECASE) is not None


@lru_cache(maxsize=4096)
def _words_for(name: str) -> frozenset[str]:
    """What one or many might be called: orc, orcs, archer and archers, for Orc Archer 2."""
    words = _words(name) - _COMMON_WORDS or _words(name)
    return frozenset(each for word in words for each in _singular_and_plurals(word))


def _singular_and_plurals(word: str) -> Iterator[str]:
    yield from (word, f"{word}s", f"{word}es")
    for one, many in (("f", "ves"), ("y", "ies"), ("man", "men")):
        if word.endswith(one):
            yield word.removesuffix(one) + many
