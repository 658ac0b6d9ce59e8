import pytest

import rmwidgets as rm

PIKE = {"1-2": "F", "3-40": "-", "41-80": "4", "81-120": "9AS", "121-149": "14DS", "150": "20GS"}
SLASH = {
    "1-30": "+1 hits",
    "31-60": '"with helm: +2 hits, stun 1 / without helm: +6 hits, dies in 3"',
    "61-80": '"with greaves: +3 hits / without greaves: +9 hits, stun 6"',
    "81-98": '"+12 hits, stun 2, bleed 2"',
    "99": '"+5 hits, critical B krush"',
    "100": "dead",
}
LARGE = {"1-70": "+{} hits", "71-110": '"+1{} hits, stun 1"', "111-149": "out", "150": "dead"}


def write_attack(path, rows):
    lines = [["pike", *map(str, range(20, 0, -1))], *([rolls, *[cell] * 20] for rolls, cell in rows.items())]
    path.write_text("\n".join(map(",".join, lines)))


def write_worded(path, rows, columns):
    lines = [
        f"{rolls},{column},Ouch.,{effects.format(n)}"
        for rolls, effects in rows.items()
        for n, column in enumerate(columns, 1)
    ]
    path.write_text("\n".join(["roll,column,text,effects", *lines]))


@pytest.fixture
def own(tmp_path):
    """Makes tables that have few rows, with any of them changed."""

    def tables(pike=None, slash=None):
        write_attack(tmp_path / "pike.csv", PIKE | (pike or {}))
        write_worded(tmp_path / "slash.csv", SLASH | (slash or {}), "ABCDE")
        for size in ("large", "super-large"):
            write_worded(tmp_path / f"{size}.csv", LARGE, ("normal", "magic", "mithril", "holy", "slaying"))
        return rm.Tables(tmp_path)

    return tables
