"""What the tests of a campaign share."""

import json
import sys
import uuid
from contextlib import contextmanager
from pathlib import Path

import rmwidgets as rm
from rmwidgets import _cells

SYSTEMS = ("rmss", "arms_law", "runequest")


def fighter(name, system="rmss", **more):
    numbers = {"hit_points": 40} if system == "runequest" else {"hits": 90, "helm": True}
    return rm.Combatant(name, system=system, attacks={"broadsword": 80}, **numbers | more)


def encounter(name, *party, system="rmss", map=None, foe="Orc", **options):
    made = rm.Encounter(name, map=map)
    made.add(party or fighter("Ada", system), side="party", near="0303")
    made.add(fighter(foe, system) * 2, near="0304", **options)
    return made


def mira(**fields):
    usual = {
        "race": "Dwarves",
        "profession": "Thief",
        "money": {"gp": 2},
        "gear": {"potion": 2, "dagger": {}},
    }
    return rm.Character("Mira", **usual | fields)


def send(widget, do, rolls=(), **args):
    """What the browser would send. Returns the reply."""
    widget._handle_custom_msg({"id": uuid.uuid4().hex, "do": do, "args": args, "rolls": list(rolls)}, [])
    return json.loads(widget._reply)


def click(widget, do, rolls=(), **args):
    reply = send(widget, do, rolls, **args)
    assert "error" not in reply, reply["error"]
    return reply


def view(widget):
    return json.loads(widget._view)


def evening(tracker):
    """The console's list: for each section, each label with its detail and buttons."""
    return {
        section["title"]: {
            item["label"]: (item.get("detail", ""), {form["title"]: form for form in item.get("forms", ())})
            for item in section.get("items", ())
        }
        for section in json.loads(tracker._evening)["sections"]
    }


def press(tracker, section, label, button):
    form = evening(tracker)[section][label][1][button]
    return click(tracker, form["do"], **form["args"])


def watch(game):
    board = rm.HexMap(game)
    board._watched = True
    return board


def kept_anywhere(text):
    return any(text.encode() in file.read_bytes() for file in Path().rglob("*") if file.is_file())


@contextmanager
def cell(name, code=None):
    """What runs inside counts as a run of that notebook cell."""
    _cells._begin(name, code or name)
    try:
        yield
    finally:
        _cells._end()


def interrupted(work, after, within=("engine.py", "history.py", "journal.py", "state.py", "amending.py")):
    """Do some work, with a KeyboardInterrupt after so many of its lines. Returns whether it came."""
    left = after

    def line(_frame, event, _arg):
        nonlocal left
        if event == "line" and (left := left - 1) == -1:
            raise KeyboardInterrupt
        return line

    def call(frame, _event, _arg):
        return line if frame.f_code.co_filename.endswith(within) else None

    before = sys.gettrace()
    sys.settrace(call)
    try:
        work()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(before)
    return False
