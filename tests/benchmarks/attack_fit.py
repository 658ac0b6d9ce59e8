"""Compare the built-in attack tables with published ones that you own.

    python tests/benchmarks/attack_fit.py FOLDER...

docs/attack-model.md explains the figures. The exit status is 1 if a table is outside the tolerances.
"""

import argparse
import sys
from statistics import fmean
from typing import NamedTuple

from rmwidgets._core.table_results import Cell
from rmwidgets._files.builtin import builtin_csv
from rmwidgets._tables.tables import Tables

HITS_TOLERANCE = 0.10
CRITICAL_TOLERANCE = 0.03


class Fit(NamedTuple):
    cells: int
    our_hits: float
    their_hits: float
    our_criticals: float
    their_criticals: float

    @property
    def hits_error(self) -> float:
        return self.our_hits / self.their_hits - 1

    @property
    def critical_error(self) -> float:
        return self.our_criticals - self.their_criticals

    @property
    def is_close(self) -> bool:
        return abs(self.hits_error) <= HITS_TOLERANCE and abs(self.critical_error) <= CRITICAL_TOLERANCE


def cells(tables: Tables, name: str, top: int) -> list[Cell]:
    return [tables.attack(name, total, at=at) for total in range(1, top + 1) for at in range(1, 21)]


def fit(built_in: Tables, published: Tables, name: str, top: int) -> Fit | None:
    """None if no published table has this name. A doubtful cell is left out on both sides."""
    pairs = [
        (ours, theirs)
        for ours, theirs in zip(cells(built_in, name, top), cells(published, name, top), strict=True)
        if theirs.source != ours.source and not theirs.doubt
    ]
    if not any(theirs.hits for _, theirs in pairs):
        return None
    return Fit(
        cells=len(pairs),
        our_hits=fmean(ours.hits for ours, _ in pairs),
        their_hits=fmean(theirs.hits for _, theirs in pairs),
        our_criticals=fmean(bool(ours.severity) for ours, _ in pairs),
        their_criticals=fmean(bool(theirs.severity) for _, theirs in pairs),
    )


def main() -> int:
    parser = argparse.ArgumentParser(description="Compare the built-in attack tables with your own.")
    parser.add_argument("paths", nargs="+", metavar="FOLDER", help="files or folders of attack tables")
    built_in, published = Tables(), Tables(*parser.parse_args().paths)
    fits = {
        attack["name"]: found
        for attack in builtin_csv("attacks")
        if attack["kind"] != "basic spell"
        and (found := fit(built_in, published, attack["name"], 95 if attack["kind"] == "ball" else 150))
    }
    if not fits:
        parser.error("none of those tables has the name of a built-in attack")

    print("| Attack | Cells | Mean hits | Published | Error | Chance of a critical | Published | Error |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    for name, each in fits.items():
        print(
            f"| {name} | {each.cells} | {each.our_hits:.2f} | {each.their_hits:.2f} | {each.hits_error:+.1%} "
            f"| {each.our_criticals:.3f} | {each.their_criticals:.3f} | {each.critical_error:+.3f} |"
        )
    return 0 if all(each.is_close for each in fits.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
