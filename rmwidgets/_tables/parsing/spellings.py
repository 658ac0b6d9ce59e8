"""The other spellings that a GM's files use for tables, columns and sizes."""

import re
import unicodedata
from functools import lru_cache

from rmwidgets._files.builtin import builtin_csv
from rmwidgets._tables.parsing.attack_cells import LETTERS

SEVERITIES = ("A", "B", "C", "D", "E")
# Each size of an attack, by the highest total that it can reach.
SIZES = {105: "small", 120: "medium", 135: "large", 150: "huge"}

_RANKS = {"1": 105, "i": 105, "2": 120, "ii": 120, "3": 135, "iii": 135, "4": 150, "iv": 150}
_CAPS = {
    **{size: cap for cap, size in SIZES.items()},
    **{"tiny": 105, "super large": 150, "superlarge": 150},
    **{f"{word} {rank}": cap for rank, cap in _RANKS.items() for word in ("rank", "grade")},
}
_SIZE = f"(?P<size>{'|'.join(_CAPS)})"
_SIZED = (re.compile(f"{_SIZE} (?P<name>.+)"), re.compile(f"(?P<name>.+?) {_SIZE}"))

# Words in a file's name that do not tell one table from another.
_FILLER = re.compile(
    r"\b(?:critical strikes?|criticals?|crits?|criticos?|(?:special )?attacks?|tables?|tabelle|tabla|charts?"
    r"|rolemaster|rmss|rmfrp|arms law|spell law|al|sl|my|own|copy(?: of)?|(?<!rank )(?<!grade )v?\d+)\b"
)


@lru_cache(maxsize=4096)
def words(name: str) -> str:
    """A name as plain lower-case words, without accents or punctuation."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name[:200]) if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", letters).casefold()))


def key(name: str) -> str:
    return words(name).replace(" ", "")


def keys(names: str) -> frozenset[str]:
    return frozenset(map(key, names.split(",")))


def without_filler(name: str) -> str:
    """A name such as "critical-table-k" or "Broadsword (2)" without the words that any table could have."""
    return " ".join(_FILLER.sub("", words(name)).split())


def size_cap(size: str) -> int | None:
    """The highest total of a size, such as "medium", "rank 2" or just "2"."""
    return _CAPS.get(words(size)) or _CAPS.get(f"rank {words(size)}")


def split_size(name: str) -> tuple[str, int] | None:
    """The attack and the highest total in a name such as "medium bite" or "strikes rank 2"."""
    readings = [found for pattern in _SIZED if (found := pattern.fullmatch(words(name)))]
    # "Tiny" is an attack as well as a size, so "tiny large" is that attack.
    found = next((each for each in readings if each["name"] == "tiny"), readings[0] if readings else None)
    return (found["name"], _CAPS[found["size"]]) if found else None


def spellings(kind: str) -> dict[str, frozenset[str]]:
    """For each table, column, heading, number or row in spellings.csv, the keys of its other spellings."""
    rows = (row["spellings"].split(" = ") for row in builtin_csv("spellings") if row["kind"] == kind)
    return {name: frozenset(map(key, others)) for name, *others in rows}


def _names(kind: str) -> dict[str, str]:
    return {each: name for name, others in spellings(kind).items() for each in (key(name), *others)}


_WORDED = {key(each): name for letter, name in LETTERS.items() for each in (name, letter)} | _names("table")
_COLUMNS = _names("column") | {letter.lower(): letter for letter in SEVERITIES}
# Older spell failure tables have one column where there are now two.
_SHARED_COLUMNS = {
    **dict.fromkeys(keys("attack spells, magia ofensiva"), ("elemental", "force")),
    **dict.fromkeys(keys("non-attack spells, magia no ofensiva"), ("informational", "other")),
}
# As in "Armas de proyectil" and "Schusswaffen".
_WEAPONS = re.compile(r"^(?:armas?|armes?|armi) (?:(?:de|da|a|d) )?| ?(?:waffen?|weapons?)$")
_TOTALS = _names("row")
_CREATURE_COLUMNS = ("normal", "magic", "mithril", "holy", "slaying")
_LETTERED_COLUMNS = {
    "large": _CREATURE_COLUMNS,
    "super-large": _CREATURE_COLUMNS,
    "large spell": ("normal", "slaying"),
    "super-large spell": ("normal", "slaying"),
}


def worded_name(name: str) -> str | None:
    """The built-in name of a critical or fumble table."""
    return _WORDED.get(key(name)) or _WORDED.get(key(without_filler(name)))


def is_column(name: str) -> bool:
    return bool(_standard_column(name)) or key(name) in _SHARED_COLUMNS


def _standard_column(name: str) -> str | None:
    bare = key(_WEAPONS.sub("", words(name)))
    return _COLUMNS.get(key(name)) or (_COLUMNS.get(bare) if len(bare) > 1 else None)


def is_total(name: str) -> bool:
    """Whether a row's name says that it sums up the others."""
    return key(name) in _TOTALS


def column_names(name: str, table: str = "") -> tuple[str, ...]:
    """The standard columns that a file's column fills. Some files letter large-creature columns A to E."""
    if key(name) in _SHARED_COLUMNS:
        return _SHARED_COLUMNS[key(name)]
    column = _standard_column(name) or " ".join(name.lower().split())
    return (dict(zip(SEVERITIES, _LETTERED_COLUMNS.get(table, ()), strict=False)).get(column, column),)
