"""Parsing the headers and cells of a spreadsheet of combatants."""

import difflib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from msgspec import inspect

from rmwidgets._core.errors import RulesError
from rmwidgets._core.money import as_purse
from rmwidgets._core.names import fold
from rmwidgets._core.ruleset import Ruleset
from rmwidgets._core.state import Part
from rmwidgets._core.validation import ungrouped
from rmwidgets._tables.creatures.attack_patterns import PatternAttacks, read_pattern
from rmwidgets._tables.creatures.printed_attacks import is_coded, is_special, is_table, playable_notation
from rmwidgets._tables.parsing.clause_notation import is_effect
from rmwidgets._tables.parsing.spellings import key, keys, spellings, words

NAMES = ("name", "combatant", "npc", "character", "creature", "monster", "foe", "enemy", "type")
"""Headers for the column of names. If a file has several, the earliest in this list is used."""

_OWN_COLUMNS = {"count": keys("count, qty, quantity, number, num, how many"), "system": keys("system")}
_HEADERS = spellings("number")
_ATTACKS = re.compile(
    r"(?:primary|secondary|main|second|other|[0-9](?:st|nd|rd|th))?"
    r"(?:(?:melee|missile|ranged)?(?:attacks?|atk|weapons?|wpn)?(?:ob|offensivebonus|pattern)?)[0-9]*"
)
_YES_NO = {
    **dict.fromkeys(("y", "yes", "true", "x", "✓", "✔"), True),
    **dict.fromkeys(("n", "no", "false"), False),
}
_CRITICALS = {
    **dict.fromkeys(("", "normal", "regular", "t", "s", "m", "tiny", "small", "medium"), "normal"),
    **dict.fromkeys(("la", "large"), "large"),
    **dict.fromkeys(("sl", "superlarge"), "super-large"),
}
_NORMAL_SHIELD = 20
_TRUTHS = {"": "true", "y": "true", "yes": "true", "n": "false", "no": "false"}
_BELONGINGS = ("gear", "money", "talents", "venom", "lists")

_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]00?)? ?%?")
_AT_DB = re.compile(
    r"(?P<at>[0-9]{1,2}) ?(?:(?P<open>\()|/) ?(?P<db>[+-]?[0-9]{1,4}) ?(?P<shield>s)? ?(?(open)\))"
    r"(?P<after>s\b)?(?P<rest>(?(open)[^0-9.].*))?",
    re.IGNORECASE,
)
_FOOTNOTE = re.compile(r"[*†‡§]+")
_VARIED = re.compile(r"([0-9][0-9,]{0,6}) ?(?:[A-Z]|[-–—]|\([A-Z]\))")
# The first of several, as in "60/120" for a creature that also flies. Dice and ranges are none of these.
_FIRST = re.compile(r"([0-9]{1,6}) ?[A-Z]?(?: ?[/(;].*|'|’| ?ft\.?|\+| [^\W\d_]{3}.*)")
_PRINTED_CRITICALS = re.compile(r"(?:.*/)?(?P<kind>[^#@*†‡§]*)(?P<signs>[#@*†‡§ ]*)")
_MILDER = {"i": "criticals against it are one step milder", "ii": "criticals against it are two steps milder"}
_IMMUNITIES = {"@": ("stun",), "#": ("stun", "bleed")}
_HANDS = r"[12] ?-?h(?:anded)?\b"
_NAME_FIRST = re.compile(
    rf"(?P<name>(?:{_HANDS}|[^\W\d_]).*?)(?:(?<![0-9+ :=-])(?<!rank)|(?<=rank [1-4])(?![0-9]))"
    r"[ :=]*(?:OB ?)?(?P<open>\()?(?P<number>[+-]?[0-9]{1,4}) ?%?(?(open)\))",
    re.IGNORECASE,
)
_NUMBER_FIRST = re.compile(r"(?P<number>[+-]?[0-9]{1,4})(?![0-9]) ?%? ?(?P<name>.*[^\W\d_].*)")
_DAMAGE = re.compile(r"(.+?) \(?([0-9]*d[0-9]+(?: ?[+-] ?[0-9d]+)*)\)?", re.IGNORECASE)
_OPTIONS = re.compile(r"(.+?) ?\(([^\W\d_][^()]*)\)")
_STRAY_NUMBER = re.compile(r"(?<!rank )(?<!\S)[+-]?[0-9]+(?:%|\s|$)|[0-9]{2}", re.IGNORECASE)


@cache
def _sheet_fields(sheets: Part[Any]) -> dict[str, inspect.Field]:
    shape = inspect.type_info(sheets.kind)
    assert isinstance(shape, inspect.StructType)
    return {field.name: field for field in shape.fields}


def required(rules: Ruleset) -> list[str]:
    return [name for name, field in _sheet_fields(rules.sheets).items() if field.required]


@cache
def _fields_by_header(sheets: Part[Any]) -> dict[str, str]:
    known = _sheet_fields(sheets)
    spelled = {field: others for field, others in _HEADERS.items() if field in known} | _OWN_COLUMNS
    if "bonuses" in known:
        del spelled["constitution"]  # Beside stat bonuses, "Con" could be either the stat or its bonus.
    aliases = {other: field for field, others in spelled.items() for other in others}
    return aliases | {key(field): field for field in known}


def field_of(rules: Ruleset, header: str) -> str:
    """The sheet's field that a column holds, or "count" or "system". It is "" for any other column."""
    spelled = key(header)
    if _ATTACKS.fullmatch(spelled) and re.search("melee|missile|ranged|at|w|ob|offens", spelled):
        return "attacks"
    return _fields_by_header(rules.sheets).get(spelled, "")


def misspelled(rules: Ruleset, header: str) -> str:
    """The field that an unknown header is probably a misspelling of, or ""."""
    known = _fields_by_header(rules.sheets)
    if "bonus" in words(header).split() and " " in words(header):
        return ""  # As in the books' "Bonus EP" and "MM Bonus".
    near = difflib.get_close_matches(key(header), [each for each in known if len(each) > 4], 1, 0.82)
    return known[near[0]] if near else ""


def blank(cell: str) -> bool:
    return cell.strip(" -–—").casefold() in ("", "n/a")


def whole(cell: str) -> int | None:
    found = _WHOLE.fullmatch(ungrouped(cell.replace("−", "-").replace("–", "-")))
    return int(found[1]) if found else None


def numbers(rules: Ruleset, field: str, cell: str, notes: list[str]) -> dict[str, Any]:
    """The fields that one cell gives, which are two for AT(DB). What is not understood goes into `notes`."""
    cell, shapes = cell.replace("−", "-"), _sheet_fields(rules.sheets)
    if field in _BELONGINGS:
        return _belongings(field, cell, notes)
    if field == "spells" and not re.search(r"[0-9(]", cell) and fold(cell) != "none":
        return {field: entries(cell)}
    if field in ("level", "hits", "at", "db", "move", "pp"):
        cell = _strip_annotations(field, cell, notes)
    shape = shapes[field].type
    kinds = {type(each) for each in getattr(shape, "types", (shape,))}
    number, answer = whole(cell), _YES_NO.get(cell.casefold())
    if field == "at" and number is None:
        if not (found := _AT_DB.fullmatch(cell)):
            raise RulesError("Write an AT such as 3, or AT(DB) such as 3(30), or 3(50s) with a shield.")
        if found["rest"]:
            notes.append(f"{cell} (the first is used)")
        return {"at": int(found["at"]), **_defense(int(found["db"]), bool(found["shield"] or found["after"]))}
    if field == "db" and (with_shield := re.fullmatch(r"([+-]?[0-9]{1,4}) ?[sS]", cell)):
        return _defense(int(with_shield[1]), True)
    if field == "move" and number == 0 and "at" in shapes:
        notes.append("0 (it does not move, and is given the least rate, 1)")
        return {"move": 1}
    if field == "size" and inspect.LiteralType in kinds:
        return _critical_size(cell, notes)
    if field == "shield" and (answer is False or number == 0 or fold(cell) == "none"):
        return {}
    if field == "shield" and inspect.IntType in kinds and (answer or number == 1):
        return {"shield": _NORMAL_SHIELD}
    if field == "shield" and answer:
        raise RulesError("Say which shield it is, such as 'target shield'.")
    if inspect.BoolType in kinds and (answer is not None or number in (0, 1)):
        return {field: bool(answer or number)}
    if number is not None and inspect.IntType in kinds:
        return {field: number}
    if kinds & {inspect.StrType, inspect.LiteralType} and not (
        inspect.DictType in kinds and re.search("[0-9]", cell)
    ):
        return {field: cell}
    if fold(cell) == "none":
        return {}
    if inspect.DictType in kinds:
        return {field: _unique_by_name(map(_named_value, entries(cell)))}
    if inspect.VarTupleType in kinds:
        return {field: entries(cell)}
    raise RulesError("Write Y or N." if inspect.BoolType in kinds else "Write a whole number.")


def _belongings(field: str, cell: str, notes: list[str]) -> dict[str, Any]:
    """Such columns often hold prose, which is kept as a note."""
    try:
        if field == "money":
            return {field: as_purse(cell)}
        if field == "gear":
            counted = (
                _named_number(each) if re.search("[0-9]", each) else (each, 1) for each in entries(cell)
            )
            return {field: _unique_by_name((name[:100], count) for name, count in counted)}
        if field == "lists":
            return {field: _unique_by_name(map(_named_number, entries(cell)))}
        pairs = [each.partition(":") for each in cell.split("|")]
        if all(
            name.strip() and (field == "venom" or is_effect(effect)) and effect for name, _, effect in pairs
        ):
            return {field: _unique_by_name((name.strip(), effect.strip()) for name, _, effect in pairs)}
    except RulesError:
        pass
    notes.append(cell)
    return {}


def _strip_annotations(field: str, cell: str, notes: list[str]) -> str:
    """Remove the footnote signs and letters that the books add to a number."""
    plain = " ".join(re.sub("[–—]", "-", _FOOTNOTE.sub("", cell)).split()).replace("(-)", "(0)")
    noted = bool(_FOOTNOTE.search(cell))
    if field in ("level", "hits") and (varied := _VARIED.fullmatch(plain)):
        plain = varied[1]  # The letter only says how much individuals vary.
    elif field in ("level", "hits", "move") and (first := _FIRST.fullmatch(plain)):
        plain, noted = first[1], True
    notes += [cell] * noted
    return plain


def _defense(db: int, shield: bool) -> dict[str, int]:
    """A printed DB that is marked "s" includes a normal shield."""
    return {"db": db - _NORMAL_SHIELD, "shield": _NORMAL_SHIELD} if shield else {"db": db}


def _critical_size(cell: str, notes: list[str]) -> dict[str, Any]:
    """Read which criticals a creature takes, from "LA", or with its size as in "L/LA#" and "M/II"."""
    found = _PRINTED_CRITICALS.fullmatch(cell)
    kind = fold(found["kind"].strip("–— ")) if found else "?"
    if not found or (kind not in _CRITICALS and kind not in _MILDER):
        raise RulesError("Write which criticals it takes: LA for large, SL for super-large, or nothing.")
    if kind in _MILDER:
        notes.append(f"{cell} ({_MILDER[kind]})")
    elif _FOOTNOTE.search(cell):
        notes.append(cell)
    immune = [each for sign in found["signs"] for each in _IMMUNITIES.get(sign, ())]
    return {"size": _CRITICALS.get(kind, "normal")} | ({"immune": immune} if immune else {})


def entries(cell: str) -> list[str]:
    """Split a cell into a list. Separators inside parentheses do not count."""
    parts = (" ".join(part.split()) for part in re.split(r"[/,;\n](?![^()]*\))", cell.replace("−", "-")))
    return [part for part in parts if not blank(part) and fold(part) != "none"]


def _named_number(entry: str) -> tuple[str, int]:
    found = _NAME_FIRST.fullmatch(entry) or _NUMBER_FIRST.fullmatch(entry)
    if not found or (re.match(_HANDS, entry, re.IGNORECASE) and found.re is _NUMBER_FIRST):
        raise RulesError(f"Write {entry[:40]!r} as a name and a number, such as 'climbing 40'.")
    return _check_single_name(found["name"]), int(found["number"])


def _check_single_name(name: str) -> str:
    if _STRAY_NUMBER.search(name):
        raise RulesError(f"{name[:40]!r} seems to be two entries. Put a semicolon between them.")
    return name


def _split_options(entry: str) -> tuple[str, dict[str, str]]:
    """Split "Sleep (level 1, kind basic)" into a name and its options."""
    if not (found := _OPTIONS.fullmatch(entry)):
        return entry, {}
    pairs = [
        each.strip().partition(" ") for each in re.split("[,;]", found[2].replace("−", "-")) if each.strip()
    ]
    return found[1], {option: _TRUTHS.get(value.lower(), value) for option, _, value in pairs}


def _named_value(entry: str) -> tuple[str, Any]:
    """Read a name with a number, or with options in parentheses."""
    rest, options = _split_options(entry)
    return (_check_single_name(rest), options) if options else _named_number(rest)


def _unique_by_name(pairs: Iterator[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if fold(name) in map(fold, found):
            raise RulesError(f"{name!r} is there twice.")
        found[name] = value
    return found


def attacks(rules: Ruleset, listed: list[str], notes: list[str]) -> str | Mapping[str, Any]:
    """Attacks as the system's sheet takes them: by name, or as the notation of a pattern."""
    if "pattern" not in _sheet_fields(rules.sheets):
        return _unique_by_name(map(_attack_with_damage, listed))
    coded = any(map(is_coded, listed))
    typed = [_ob_first(each, coded) for each in listed]
    notation = playable_notation(typed, notes)
    if not coded or not notation:
        _refuse_mistakes(typed, notation)
    if not notation:
        return {}
    read, pattern = read_pattern(notation)
    notes += [f"{each} (no built-in table has this name)" for each in _tables_of(read) if not is_table(each)]
    patterned = any(len(entry.attacks) > 1 for entry in pattern) or pattern[0].when != "rolled"
    return notation if patterned or any(entry.when != "optional" for entry in pattern[1:]) else read


def _refuse_mistakes(typed: list[str], notation: str) -> None:
    """Raise for a weapon without an OB, or two run together, rather than note it as a special ability."""
    blows = [each for each in typed if re.match(r"[+-]?[0-9]", each) or is_table(each)]
    blows = [each for each in blows if not is_special(each)]
    if blows and not notation:
        typed = blows
    elif blows != typed or any(re.search(r"[&(*†‡§]", each) for each in typed):
        # Beside a special ability, percentages need not add up.
        typed = [each for each in blows if is_table(each)]
    if typed:
        for table in _tables_of(read_pattern(" / ".join(typed)).attacks):
            _check_single_name(table)


def _tables_of(attacks: PatternAttacks) -> list[str]:
    return [str(entry["table"]) if isinstance(entry, dict) else name for name, entry in attacks.items()]


def _ob_first(entry: str, coded: bool) -> str:
    # Notation would take the 2 of "2h sword" for an OB.
    entry = re.sub(r"(?<![0-9])2 ?-?h(?:anded)?\b", "two-handed", entry, flags=re.IGNORECASE)
    entry = re.sub(r"(?<![0-9])1 ?-?h(?:anded)?\b ?", "", entry, flags=re.IGNORECASE)
    found = _NAME_FIRST.fullmatch(entry)
    # Among coded attacks, the number in "Spells 30" is a percentage.
    if found and fold(found["name"]) not in ("both", "all") and (not coded or is_table(found["name"])):
        return f"{found['number']} {found['name']}"
    return re.sub(r"^([+-]?[0-9]+) ?OB ", r"\1 ", entry, flags=re.IGNORECASE)


def _attack_with_damage(entry: str) -> tuple[str, Any]:
    """Read "broadsword 65", "tusk 40% 2d6" or "spit 50 1d4 (kind missile, range 10)"."""
    found = _DAMAGE.fullmatch(entry)
    entry, options = (entry, {}) if found else _split_options(entry)
    if found := _DAMAGE.fullmatch(entry):
        entry, options = found[1], {"damage": found[2].lower(), **options}
    name, skill = _named_number(entry)
    return name, {"skill": skill, **options} if options else skill
