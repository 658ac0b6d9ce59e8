"""What the tests of maps in prep and in play share."""

import json
import uuid
from contextlib import contextmanager
from pathlib import Path

from PIL import Image

import rmwidgets as rm
from rmwidgets import _cells

ARCHER = rm.Combatant("Ada", level=5, hits=90, attacks={"broadsword": 80, "long bow": 80})
ORC = rm.Combatant("Orc", level=3, hits=61, at=9, db=10, attacks={"scimitar": 60})


def click(widget, do, **args):
    """Send what the browser would, and return the reply's data."""
    widget._handle_custom_msg({"id": uuid.uuid4().hex, "do": do, "args": args}, [])
    reply = json.loads(widget._reply)
    assert "error" not in reply, reply["error"]
    return reply.get("data")


def submit_settings(widget, **changes):
    """The form sends every field."""
    fields = json.loads(widget._view)["settings"]["fields"]
    click(widget, "set_map", **{field["name"]: field.get("value") for field in fields} | changes)


def divided():
    """Twelve by ten, with a wall between rows 5 and 6, and in it a door below 0505."""
    sheet = rm.Map(12, 10)
    sheet.wall((-1, 5.25), (12, 5.25))
    sheet.door((3.6, 5.25), (4.5, 5.25))
    return sheet


def duel(sheet, ada="0503", orc="0507", path=None, **options):
    encounter = rm.Encounter("Duel", map=sheet)
    encounter.add(ARCHER, side="party", near=ada)
    encounter.add(ORC, near=orc, **options)
    game = rm.Game(path, seed=1)
    game.start(encounter)
    return game


def picture(name="cave.png", size=(600, 400), color="#808080"):
    Image.new("RGB", size, color).save(name)
    return Path(name)


def modifiers(result):
    return {each.label: each.value for each in result.modifiers}


@contextmanager
def cell(name):
    """What runs inside counts as a run of that notebook cell."""
    _cells._begin(name)
    try:
        yield
    finally:
        _cells._end()
