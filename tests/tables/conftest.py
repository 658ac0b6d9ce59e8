from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import openpyxl
import pytest
from support import FIXTURES

TABLES_FIXTURES = FIXTURES / "tables"


@pytest.fixture
def fixtures() -> Path:
    """Small files in each layout, with invented values."""
    return TABLES_FIXTURES


@pytest.fixture
def write(tmp_path: Path) -> Callable[..., Path]:
    def write(name: str, content: str | bytes) -> Path:
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def write_attack(write: Callable[..., Path]) -> Callable[..., Path]:
    """Writes a CSV attack table whose rows, given as (totals, cell), are the same for every armor type."""

    def write_attack(name: str, *rows: tuple[str, str], file: str = "table.csv") -> Path:
        lines = [[name, *map(str, range(20, 0, -1))], *([totals, *[cell] * 20] for totals, cell in rows)]
        return write(file, "\n".join(map(",".join, lines)))

    return write_attack


@pytest.fixture
def write_workbook(tmp_path: Path) -> Callable[..., Path]:
    def write_workbook(name: str, **sheets: Iterable[Sequence[object]]) -> Path:
        workbook = openpyxl.Workbook()
        workbook.remove(workbook.active)
        for title, rows in sheets.items():
            sheet = workbook.create_sheet(title)
            for row in rows:
                sheet.append(list(row))
        workbook.save(tmp_path / name)
        return tmp_path / name

    return write_workbook
