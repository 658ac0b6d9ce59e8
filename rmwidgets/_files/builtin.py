"""The locations of the tables and example notebooks that come with the package."""

import csv
import math
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries them inside the package; an editable install finds them in the checkout.
_ROOT = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

TABLES = _ROOT / "tables"
NOTEBOOKS = _ROOT / "example_notebooks"


@cache
def builtin_csv(name: str) -> tuple[dict[str, str], ...]:
    """The rows of a built-in CSV file, such as "rmss/pace"."""
    with (TABLES / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return tuple(csv.DictReader(file))


def parts(cell: str, separator: str = ";") -> list[str]:
    """The entries of a cell that lists several."""
    return [each.strip() for each in cell.split(separator) if each.strip()]


def banded(chart: str, total: int, **same: str) -> dict[str, str]:
    """The row whose band of rolls holds a total, among those with the `same` values. The last has no top."""
    rows = (row for row in builtin_csv(chart) if same.items() <= row.items())
    return next(row for row in rows if total <= float(row["roll_max"] or math.inf))
