"""Upgrading records of journal version 1 as they are read. The file itself is never rewritten."""

import re
from typing import get_args

from msgspec.structs import replace

from rmwidgets._core.cards import Card
from rmwidgets._core.facts import Facts, Miss
from rmwidgets._core.state import State
from rmwidgets._engine.history import History
from rmwidgets._engine.records import Entry, Record
from rmwidgets._secrets import spoilers


def upgrade_record(old: Record, history: History) -> Record:
    """Upgrade a record. Version 1 amended by taking `count` entries off the log and rewriting some."""
    for entry in old.entries:
        _keep_house_rows(entry)
        if entry.card:
            _add_facts(entry.card.facts, entry.card.outcome)
    if old.kind != "do" or not old.count:
        return old
    kept = {entry.number for entry in old.entries}
    taken_off = zip(range(old.count), history.until(old.n), strict=False)
    struck = tuple(entry.number for _, entry in taken_off if entry.number not in kept)
    return replace(old, kind="amend", count=0, struck=struck)


def _keep_house_rows(entry: Entry) -> None:
    """Copy house rules into the entry's answers. Version 1 stored them only in the character."""
    fields = entry.request.args.get("fields") or entry.request.args.get("numbers")
    for path in fields.values() if isinstance(fields, dict) else ():
        for change in entry.changes:
            if isinstance(path, str) and change.part == "character" and getattr(change.value, "house", None):
                entry.answers.setdefault(f"file {path}", change.value.house)


def _add_facts(facts: Facts, outcome: str) -> None:
    """Fill in the facts that version 1 gave only in the card's wording."""
    facts.halted = outcome.startswith("not begun")
    facts.blows = [replace(blow, severity=_severity(blow.cell)) for blow in facts.blows]
    if facts.weapon:
        facts.miss = next((each for each in get_args(Miss) if each == re.split("[,;]", outcome)[0]), None)
        place = re.search(rf"\b{facts.hits} to the ([a-z ]+)", outcome)
        facts.location = place[1] if place else None


def _severity(cell: str) -> str:
    found = re.match(r"[0-9]+ ?([A-J])|[A-E]", cell.upper())
    return found[0][-1] if found else ""


def upgrade_card(entry: Entry, old: Card, after: State) -> Card:
    """Work out what the players may be told of a card, which version 1 did not record."""
    request = entry.request
    if request.do in ("note", "start") and old.facts.told is None:
        texts = old.facts.notes or [old.outcome] * (request.do == "note" and not old.secret)
        told = [text for text in texts if not spoilers.unseen_foes_in(after, text)]
        return replace(old, facts=replace(old.facts, told=told))
    if (
        request.do == "maneuver"
        and request.secret is None
        and spoilers.is_noticing(request.args.get("skill", ""))
    ):
        return replace(old, withheld=True)
    return old
