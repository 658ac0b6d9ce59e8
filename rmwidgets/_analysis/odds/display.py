"""What all odds have in common: how they draw themselves, and the tables that they read."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from rmwidgets._core.errors import RulesError
from rmwidgets._core.names import find
from rmwidgets._tables.library import TableLibrary
from rmwidgets._tables.tables import Tables
from rmwidgets._views import static_html

if TYPE_CHECKING:
    import pandas as pd


class OddsDisplay(ABC):
    @property
    @abstractmethod
    def _title(self) -> str: ...

    @property
    @abstractmethod
    def _rows(self) -> list[dict[str, str]]: ...

    @property
    def _remark(self) -> str:
        return ""

    def __repr__(self) -> str:
        return "\n".join(filter(None, (self._title, static_html.table_text(self._rows), self._remark)))

    def _repr_html_(self) -> str:
        return static_html.table_html(". ".join(filter(None, (self._title, self._remark))), self._rows)


class Chances(OddsDisplay, Mapping[str, float]):
    """The chance of each result of a roll, by name. `p_success` is that of all the results that succeed."""

    def __init__(self, title: str, chances: dict[str, float], successes: Collection[str]) -> None:
        self._about, self._chances = title, chances
        self.p_success = sum(chance for result, chance in chances.items() if result in successes)

    def __getitem__(self, result: str) -> float:
        return self._chances[find(result, self._chances) or result]

    def __iter__(self) -> Iterator[str]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def to_pandas(self) -> "pd.DataFrame":
        """A row for each `result`, with its chance in `p`."""
        import pandas as pd

        return pd.DataFrame({"result": list(self), "p": list(self.values())})

    @property
    def _title(self) -> str:
        return f"{self._about}: {percent(self.p_success)} to succeed"

    @property
    def _rows(self) -> list[dict[str, str]]:
        return [{"result": result, "chance": percent(chance)} for result, chance in self.items()]


def percent(chance: float) -> str:
    """A chance as a percentage. Only the impossible reads as 0%, and only the certain as 100%."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 - 1e-12 else f"{chance:.1%}"


def in_a_row(odds: Any, *names: str) -> list[dict[str, str]]:
    """A table of one row: the odds' `p_<name>` for each name, and their mean hits."""
    chances = {name: percent(getattr(odds, f"p_{name}")) for name in names}
    return [chances | {"mean hits": f"{odds.mean_hits:.1f}"}]


def doubted(chance: float, example: str) -> str:
    """The remark that some share of attacks have results which only the GM can judge."""
    if not chance:
        return ""
    return f"These are at least: {percent(chance)} of attacks are left to the GM. {example.rstrip('.')}."


def merged(outcomes: Iterable[tuple[dict[str, Any], float]]) -> list[dict[str, Any]]:
    """The rows with their chances in `p`. Equal rows become one, with their chances added."""
    chances: dict[tuple[tuple[str, Any], ...], float] = defaultdict(float)
    for row, chance in outcomes:
        chances[tuple(row.items())] += chance
    return [dict(row, p=chance) for row, chance in chances.items()]


def library_of(tables: Tables | None) -> TableLibrary:
    if tables is None:
        return _built_in()
    if not isinstance(tables, Tables):
        raise RulesError(f"Give tables as Tables(path), not {tables!r:.60}.")
    return tables._library


@cache
def _built_in() -> TableLibrary:
    return TableLibrary()
