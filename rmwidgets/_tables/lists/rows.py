"""Reading one row of a spell, item or talent list from its cells."""

import re
from collections.abc import Callable
from typing import TypeVar

from rmwidgets._core.clauses import Amount
from rmwidgets._core.errors import RulesError
from rmwidgets._core.lists import ListedItem, ListedSpell, ListedTalent, SpellKind, SpellList
from rmwidgets._core.money import tin
from rmwidgets._core.names import fold, match
from rmwidgets._core.validation import ungrouped
from rmwidgets._tables.parsing.amounts import AMOUNT, parse_amount, parse_span
from rmwidgets._tables.parsing.clause_notation import LONGEST, REALMS, parse_effect

T = TypeVar("T")

TOUCH = 10
"""Feet: as far as a blow reaches."""
_KINDS: dict[str, SpellKind] = {"F": "basic", "DE": "directed", "BE": "area"}
_FEET = {"'": 1, "ft": 1, "feet": 1, "m": 1, "mi": 5280, "mile": 5280, "miles": 5280}
_NOTHING = ("", "-", "–", "—")


class Cells:
    """A row's cells by column. What cannot be understood is added to `doubts`, and never guessed at."""

    def __init__(self, cells: dict[str, str], *, built_in: bool = False) -> None:
        self._cells, self.built_in = cells, built_in
        self.doubts: list[tuple[str, str]] = []

    def __getitem__(self, column: str) -> str:
        cell = self._cells.get(column, "").replace("’", "'").replace("′", "'")
        return "" if cell in _NOTHING else cell

    def printed(self, *columns: str) -> dict[str, str]:
        return {column: self._cells.get(column, "") for column in columns}

    def read(self, column: str, reader: Callable[[str], T], instead: str) -> T | None:
        """A cell's value, or None if it is blank or cannot be read. `instead` says what then happens."""
        try:
            return reader(self[column]) if self[column] else None
        except RulesError as error:
            self.doubts.append((column, f"{error} {instead}"))
            return None

    def effects(self) -> str:
        """The notation if it can be read whole, and otherwise its words for the GM."""
        read = None if self.built_in else self.read("effects", parse_effect, "It is shown as words.")
        if self.built_in or read or not self["effects"]:
            return self["effects"]
        words = re.sub('["“”„]', "'", self["effects"])[: LONGEST - 50]
        return f'"{words}"'


def whole(cell: str) -> int:
    """As in "3", "3.", "3)", "+3", "x3" or a spreadsheet's "3.0"."""
    found = re.fullmatch(r"[x×]?([+-]?[0-9]{1,6})(?:[.,]0*|\))?", ungrouped(cell.replace("−", "-")))
    if not found:
        raise RulesError(f"{cell[:40]!r} is not a whole number.")
    return int(found[1])


def _count(cell: str) -> int:
    if (number := whole(cell)) < 0:
        raise RulesError(f"{number} is less than 0.")
    return number


def _measure(cell: str) -> float:
    found = re.fullmatch(
        r"([0-9]{0,5}[.,]?[0-9]{1,6}) ?(?:lbs?\.?|pounds?|hours?|hrs?)?", ungrouped(cell).lower()
    )
    if not found:
        raise RulesError(f"{cell[:40]!r} is not a number.")
    return float(found[1].replace(",", "."))


def _cost(cell: str) -> int:
    if (amount := tin(cell)) < 0:
        raise RulesError("A cost cannot be less than nothing.")
    return amount


def _range(cell: str) -> Amount:
    text = cell.lower().rstrip(".")
    if text in ("self", "s", "caster", "touch", "t"):
        return Amount(str(TOUCH * text.startswith("t")))
    found = re.fullmatch(rf"([0-9]{{1,4}})(?:\.0)? ?({'|'.join(_FEET)})?( ?/ ?(?:lvl|level))?", text)
    if not found:
        raise RulesError(f"{cell[:40]!r} is not a range such as 100', touch or self.")
    feet = str(min(1_000_000, int(found[1]) * _FEET.get(found[2], 1)))
    return Amount(step=feet, per="level") if found[3] else Amount(feet)


def _duration(cell: str) -> str:
    if fold(cell) in ("p", "permanent", "instant"):
        return ""
    if parse_span(cell) is None:
        raise RulesError(f"{cell[:40]!r} is not a duration such as 1 min/lvl, C, P or -.")
    return cell


def _type(cell: str) -> SpellKind:
    found = re.fullmatch(r"(DE|BE|[UFEIP])[MS*]*", re.sub(r"[ ,/]", "", cell).upper())
    if not found:
        raise RulesError(f"{cell[:40]!r} is not one of the types U, F, E, DE, BE, I and P.")
    return _KINDS.get(found[1], "utility")


def spell(cells: Cells) -> ListedSpell:
    area = cells["area"].lower()
    radius = re.fullmatch(r"([0-9]{1,4}) ?(?:'|ft) ?r(?:adius)?", area)
    targets = re.fullmatch(rf"({AMOUNT}) targets?( ?/ ?(?:lvl|level))?", area)
    reach = cells.read("range", _range, "Its range is not checked.")
    kind = cells.read("type", _type, "It is cast as a utility spell.") or "utility"
    if kind in ("directed", "area") and not (cells["table"] or re.search("bolt|ball", cells["name"].lower())):
        cells.doubts.append(("table", "It needs an attack table, such as fire bolt or cold ball."))
    return ListedSpell(
        name=cells["name"].strip("*• "),
        level=_count(cells["level"] or cells["points"]),
        list=cells["list"],
        # Nobody resists what a caster does to themselves.
        kind="utility" if kind == "basic" and reach == Amount("0") and not radius else kind,
        instant="*" in cells["name"] + cells["type"],
        range=reach,
        radius=int(radius[1]) if radius else 0,
        targets=parse_amount(targets[1] + (targets[2] or "")) if targets else None,
        duration=cells.read("duration", _duration, "What it leaves lasts until it is ended.") or "",
        table=cells["table"],
        effects=cells.effects(),
        description=cells["description"],
        printed=cells.printed("area", "duration", "range", "type"),
    )


def spell_list(cells: Cells) -> SpellList:
    realms = [match(each.strip(), REALMS, "realm") for each in cells["realm"].split("/") if each.strip()]
    kind = cells["kind"] and match(cells["kind"], ("open", "closed", "base"), "kind of list")
    return SpellList(cells["list"], tuple(realms), kind, cells["profession"], cells["about"])


def item(cells: Cells) -> ListedItem:
    """With a level it is a poison, which is resisted at that level. With a form it is a herb."""
    level, effects = cells.read("level", _count, "It calls for no resistance roll."), cells.effects()
    kind = cells["kind"].lower() or ("poison" if cells["level"] else "herb" if cells["form"] else "gear")
    if level is not None and not parse_effect(effects).resist:
        effects = f"resist {'disease' if kind == 'disease' else 'poison'} level {level}; {effects}".rstrip(
            "; "
        )
    left_out = "It is left out."
    return ListedItem(
        name=cells["name"],
        kind=kind,
        form=cells["form"],
        cost=cells.read("cost", _cost, "Give its price when it is bought."),
        weight=cells.read("weight", _measure, left_out),
        hours=cells.read("hours", _measure, left_out) or 0,
        spell=cells["spell"],
        charges=cells.read("charges", _count, left_out),
        daily=cells.read("daily", _count, left_out) or 0,
        adder=cells.read("adder", _count, left_out) or 0,
        multiplier=cells.read("multiplier", _count, left_out) or 0,
        effects=effects,
        description=cells["description"],
        built_in=cells.built_in,
    )


def talent(cells: Cells) -> ListedTalent:
    return ListedTalent(cells["name"], whole(cells["options"] or "0"), cells.effects(), cells["description"])
