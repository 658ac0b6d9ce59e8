"""Parsing one cell of an attack table."""

import re
from collections.abc import Mapping

from rmwidgets._core.errors import RulesError
from rmwidgets._core.table_results import Cell

DASHES = "‐‑‒–—―−"
LETTERS = {"S": "slash", "P": "puncture", "K": "krush", "G": "grapple", "U": "unbalancing", "T": "tiny"}

# What each severity above E stands for, as (table, severity) pairs. No table means the cell's own.
BeyondE = Mapping[str, tuple[tuple[str, str], ...]]
BEYOND_E: BeyondE = {above: (("", "E"), ("", second)) for above, second in zip("FGHI", "ABCD", strict=True)}

_HYPHENS = str.maketrans(DASHES, "-" * len(DASHES))
_BLOW = re.compile(r"([0-9]{1,3})(?:[.,]0+| ?([A-J]) ?([A-Z])?)?")
_MODIFIER = re.compile(r"([+-]?[0-9]{1,3})(?:[.,]0+)?")


def parse_cell(text: str, default_critical: str = "", source: str = "", *, basic: bool = False) -> Cell:
    """Read "18ES", "12C", "7", "-" or "F"; on a `basic` spell table, "F" or a modifier such as "+5"."""
    cell = read_cell(text, default_critical, source, BEYOND_E, LETTERS, basic=basic)
    if cell.doubt:
        raise RulesError(cell.doubt)
    return cell


def read_cell(
    text: str,
    default_critical: str,
    source: str,
    beyond_e: BeyondE,
    letters: Mapping[str, str],
    *,
    basic: bool,
) -> Cell:
    """Like `parse_cell`, but a fault is stored as the cell's `doubt`, with as much as could be read."""
    written = " ".join(text.split())[:40]
    plain = written.translate(_HYPHENS).upper()
    if is_fumble(plain):
        return Cell("F", source, fumble=True)
    if basic:
        if found := _MODIFIER.fullmatch(plain):
            modifier = int(found[1])
            return Cell(f"{modifier:+}" if modifier else "0", source, rr=modifier)
        return Cell(written or "?", source, doubt=f"{written!r} is neither F nor a modifier such as +5.")
    if is_miss(plain):
        return Cell("-", source)
    found = _BLOW.fullmatch(plain)
    if not found:
        return Cell(written, source, doubt=f"{written!r} is not a result such as 18ES, 7, - or F.")
    hits, severity, letter = int(found[1]), found[2], found[3] or ""
    if not severity:
        return Cell(str(hits) if hits else "-", source, hits)

    text = f"{hits}{severity}{letter}"
    table = letters.get(letter) if letter else default_critical
    parts = (("", severity),) if severity <= "E" else beyond_e.get(severity, ())
    if table is None:
        doubt = f"{text!r} has the unknown critical letter {letter}."
    elif not parts:
        doubt = f"{text!r} has severity {severity}, and the table does not say what that means."
    elif not all(named or table for named, _ in parts):
        doubt = f"{text!r} names no kind of critical, and the table has no usual one."
    else:
        return Cell(text, source, hits, severity, tuple((named or table, column) for named, column in parts))
    return Cell(text, source, hits, severity, doubt=doubt)


def is_fumble(text: str) -> bool:
    return text.strip().upper() in ("F", "F*")


def is_miss(text: str) -> bool:
    return text.translate(_HYPHENS).upper().strip("- ") in ("", "X", "XX", "×", "✗", "MISS")


def has_critical(text: str) -> bool:
    found = _BLOW.fullmatch(text.upper())
    return bool(found and found[2])
