"""Parsing a creature's attack pattern from the books' notation."""

import re
from itertools import accumulate, pairwise
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import unknown
from rmwidgets._core.validation import Name

When = Literal["rolled", "same round", "next round", "optional"]
PatternAttacks = dict[str, int | dict[str, int | str]]  # By name: an OB, or an OB and a table.

MAX_LENGTH = 1000
MAX_ENTRIES = 20

_SIZES = {"t": "tiny", "s": "small", "m": "medium", "l": "large", "h": "huge"}
_OWN = ("bash", "beak", "bite", "brawling", "claw", "crush", "grapple", "horn", "pincher", "stinger", "tiny")
_TABLES = {name[:2].title(): name for name in _OWN} | {"Ts": "trample"}
_MARKS: dict[str, When] = {
    **dict.fromkeys(("«", "<", "<<"), "same round"),
    **dict.fromkeys(("√", "✓", ">", ">>"), "next round"),
    "opt": "optional",
}
_ENTRY = re.compile(
    r"(?P<ob>[+-]?[0-9]{1,4})? ?(?P<what>[^\W\d_].*?)"
    r"(?: ?\((?P<times>[1-9])x\))?"
    r"(?: ?(?<![0-9])(?<!rank )(?P<percent>[0-9]{1,3}) ?%?| ?(?P<mark>«|<<?|√|✓|>>?|opt))?",
    re.IGNORECASE,
)


class PatternEntry(Struct, frozen=True, omit_defaults=True):
    """One entry of a pattern. A rolled entry is used on d100 rolls above the previous one's, `up_to` its own.

    A follow-up comes when the entry before it has dealt a critical that is not Tiny.
    """

    attacks: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_ENTRIES)]
    when: When = "rolled"
    up_to: Annotated[int, Meta(ge=0, le=100)] = 0


class Pattern(NamedTuple):
    """`attacks` has the form that a sheet takes, and `entries` refer to them by name."""

    attacks: PatternAttacks
    entries: tuple[PatternEntry, ...]


def read_pattern(text: str) -> Pattern:
    """Read entries such as "40MHo100 / 60LBa« / 50LTs√" or "50 medium bite 40, 45MCl 10, both 50".

    Attacks that are joined by "&" are made together.
    """
    entries = [each for part in re.split(r"[/,;\n]", text[:MAX_LENGTH]) if (each := " ".join(part.split()))]
    entries = [each for each in entries if each.strip("-–—")]
    if len(text) > MAX_LENGTH or not 1 <= len(entries) <= MAX_ENTRIES:
        raise RulesError(f"A pattern has 1 to {MAX_ENTRIES} entries, in at most {MAX_LENGTH} characters.")
    attacks: PatternAttacks = {}
    names: list[tuple[str, ...]] = []
    whens: list[When] = []
    percents: list[int] = []
    for entry in entries:
        pieces = [_match_attack(each) for each in re.split(r" ?& ?(?=[+-]?[0-9])", entry)]
        names.append(tuple(name for each in pieces for name in _names_in(each, names, attacks)))
        timed = [each for each in pieces if each["mark"] or each["percent"]]
        if len({(each["mark"], each["percent"]) for each in timed}) > 1:
            raise RulesError(f"{entry[:40]!r} joins attacks that come at different times.")
        found = (timed or pieces)[0]
        if len(names[-1]) > MAX_ENTRIES:
            raise RulesError(f"{entry!r} makes more than {MAX_ENTRIES} attacks at once.")
        unmarked: When = "rolled" if found["percent"] else "optional"
        whens.append(_MARKS[found["mark"].lower()] if found["mark"] else unmarked)
        if found["percent"]:
            percents.append(int(found["percent"]))
    if whens[0] in ("same round", "next round"):
        raise RulesError(f"{entries[0]!r} is a follow-up, with no attack before it.")
    if not percents:
        whens[0], percents = "rolled", [100]
    tops = iter(_highest_rolls(percents))
    timed_names = zip(names, whens, strict=True)
    pattern = (PatternEntry(each, when, next(tops) if when == "rolled" else 0) for each, when in timed_names)
    return Pattern(attacks, tuple(pattern))


def _match_attack(text: str) -> re.Match[str]:
    found = _ENTRY.fullmatch(text)
    if found is None or (found["ob"] is None) != (found["what"].lower() in ("both", "all")):
        raise RulesError(f"Cannot read the attack {text[:40]!r}. Write OB, size and table, as in '40MHo100'.")
    return found


def _names_in(
    piece: re.Match[str], earlier: list[tuple[str, ...]], attacks: PatternAttacks
) -> tuple[str, ...]:
    if piece["ob"] is not None:
        name = _register_attack(attacks, _table_name(piece["what"]), int(piece["ob"]))
        return (name,) * int(piece["times"] or 1)
    if len(earlier) < 2:
        raise RulesError(f"{piece[0]!r} needs two attacks before it.")
    return sum(earlier[-2:] if piece["what"].lower() == "both" else earlier, ())


def _table_name(what: str) -> str:
    """Expand a size letter and a code, such as "MHo". Any other text is taken as the table's name."""
    size, code = what[0].lower(), what[1:].capitalize()
    if size in _SIZES and code in _TABLES:
        return f"{_SIZES[size]} {_TABLES[code]}"
    if re.fullmatch(r"[TSMLH][A-Z][a-z]", what):
        raise unknown(code, _TABLES, "attack code")
    return what.lower()


def _register_attack(attacks: PatternAttacks, table: str, ob: int) -> str:
    """Add an attack to `attacks` and return its name. A second OB on one table gets a name of its own."""
    if attacks.setdefault(table, ob) == ob:
        return table
    name = f"{table} {ob:+}"
    attacks[name] = {"ob": ob, "table": table}
    return name


def _highest_rolls(percents: list[int]) -> list[int]:
    """Each rolled entry's highest roll, from percentages that either add up to 100 or rise to it."""
    if sum(percents) == 100:
        return list(accumulate(percents))
    if percents[-1] == 100 and all(low < high for low, high in pairwise(percents)):
        return percents
    listed = ", ".join(map(str, percents))
    raise RulesError(f"A pattern's percentages must add up to 100 or rise to it; {listed} do neither.")


def in_words(entries: tuple[PatternEntry, ...]) -> list[tuple[str, str]]:
    """When each entry is used, and its attacks."""
    rows, low = [], 1
    for entry in entries:
        when = f"{low:02}-{entry.up_to:02}" if entry.when == "rolled" else entry.when
        rows.append((when, " and ".join(entry.attacks)))
        low = max(low, entry.up_to + 1)
    return rows
