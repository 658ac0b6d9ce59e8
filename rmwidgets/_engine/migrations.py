"""Records of journal version 1, as today's code takes them. The file itself is never rewritten."""

from msgspec.structs import replace

from rmwidgets._core.cards import Card
from rmwidgets._core.state import State
from rmwidgets._engine.history import History
from rmwidgets._engine.records import Entry, Record
from rmwidgets._systems.shared import spoilers


def record(old: Record, history: History) -> Record:
    """An amendment took `count` entries off the end of the log, and wrote again those that it kept."""
    for entry in old.entries:
        _keep_house_rows(entry)
    if old.kind != "do" or not old.count:
        return old
    kept = {entry.number for entry in old.entries}
    taken_off = zip(range(old.count), history.until(old.n), strict=False)
    struck = tuple(entry.number for _, entry in taken_off if entry.number not in kept)
    return replace(old, kind="amend", count=0, struck=struck)


def _keep_house_rows(entry: Entry) -> None:
    """An entry named a file of house rules, and kept its rows only in the character."""
    fields = entry.request.args.get("fields") or entry.request.args.get("numbers")
    for path in fields.values() if isinstance(fields, dict) else ():
        for change in entry.changes:
            if isinstance(path, str) and change.part == "character" and getattr(change.value, "house", None):
                entry.answers.setdefault(f"file {path}", change.value.house)


def card(entry: Entry, old: Card, after: State) -> Card:
    """Cards did not say who may hear them. They get the audience that they would be given today."""
    request = entry.request
    if request.do in ("note", "start") and "told" not in old.facts:
        texts = old.facts.get("notes", [old.outcome] * (request.do == "note" and not old.secret))
        told = [text for text in texts if not spoilers.unseen_foes_in(after, text)]
        return replace(old, facts=old.facts | {"told": told})
    if (
        request.do == "maneuver"
        and request.secret is None
        and spoilers.is_noticing(request.args.get("skill", ""))
    ):
        return replace(old, withheld=True)
    return old
