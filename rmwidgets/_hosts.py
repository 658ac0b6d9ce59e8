"""What can be learned of the program that runs the notebook, and whether its cells' ids last."""

import os
import sys
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import msgspec
from msgspec import Struct

_VS_CODE = "vscode-notebook-cell:"
"""VS Code's cell ids are positions, counted afresh each time that the notebook is opened."""


class _Cell(Struct):
    source: str | list[str] = ""
    id: str = ""


class _Notebook(Struct):
    nbformat: int
    nbformat_minor: int
    cells: list[_Cell] = []


def notebook(cell_id: str | None) -> Path | None:
    """The notebook's file, as it was called when the kernel started."""
    if cell_id and cell_id.startswith(_VS_CODE):
        return Path(unquote(urlsplit(cell_id).path))
    name = os.environ.get("JPY_SESSION_NAME", "")
    return Path(name) if name.endswith(".ipynb") else None


def _read_notebook(path: Path | None) -> _Notebook | None:
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_bytes(), type=_Notebook) if path else None
    return None


def ids_last(cell_id: str | None, page: str | None) -> bool | None:
    """Whether a cell will have this id when its notebook is next opened. None if there is no telling."""
    if cell_id is None or cell_id.startswith(_VS_CODE):
        return False
    return _keeps_ids(notebook(cell_id), page)


@lru_cache(maxsize=8)
def _keeps_ids(path: Path | None, _page: str | None) -> bool | None:
    """Whether the notebook's format, 4.5 or later, stores ids. `_page` makes a reload read it again."""
    saved = _read_notebook(path)
    return None if saved is None else (saved.nbformat, saved.nbformat_minor) >= (4, 5)


def saved_code(cell_id: str) -> str:
    """The code of a cell, as the notebook was last saved."""
    saved = _read_notebook(notebook(cell_id))
    return next(("".join(cell.source) for cell in saved.cells if cell.id == cell_id), "") if saved else ""


def marimo_run() -> Any:
    """The context of the cell that marimo is running, if any. marimo has no IPython to ask."""
    contexts = sys.modules.get("marimo._runtime.context")
    context = contexts and contexts.safe_get_context()
    running = context and context.execution_context
    return None if not running or running.setting_element_value else running
