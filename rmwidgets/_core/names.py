"""Names match regardless of case, spaces, hyphens and underscores."""

import difflib
import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from rmwidgets._core.errors import RulesError


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which two spellings of a name are equal."""
    return re.sub(r"[\s_-]+", "", unicodedata.normalize("NFC", name)).casefold()


def find(name: str, known: Collection[str]) -> str | None:
    """The known spelling of a name, if there is one."""
    if name in known:
        return name
    for each in known:
        if fold(each) == fold(name):
            return each
    return None


def match(name: object, known: Collection[str], what: str) -> str:
    """The known spelling of a name, or an error that offers the nearest."""
    found = find(str(name), known)
    if found is None:
        raise unknown(str(name), known, what)
    return found


def nearest(name: str, known: Collection[str]) -> list[str]:
    spellings = {fold(each): each for each in known}
    return [spellings[each] for each in difflib.get_close_matches(fold(name[:200]), spellings, cutoff=0.62)]


def unknown(name: str, known: Collection[str], what: str) -> RulesError:
    message = f"There is no {what} called {name[:200]!r}."
    if near := nearest(name, known):
        message += f" Did you mean {' or '.join(map(repr, near))}?"
    elif known:
        listed = list(known) if len(known) <= 40 else [*list(known)[:40], "…"]
        message += f" There are: {', '.join(filter(None, listed))}."
    return RulesError(message)


def kind_of(name: str) -> str:
    """Orc, for Orc 1 and Orc 2."""
    stem, _, number = name.rpartition(" ")
    return stem if stem and number.isdecimal() else name
