"""Exporting to CSV, xlsx and other files. Text that a GM typed never becomes a formula."""

import io
import os
import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from rmwidgets._core.errors import RulesError
from rmwidgets._files.paths import path_of
from rmwidgets._files.writing import write_keeping

if TYPE_CHECKING:
    import pandas as pd

# Where lists are separated by semicolons, a spreadsheet begins a cell after each, whatever the quotes say.
_SEPARATOR = re.compile(r"[;\t\r\n]")
# A run of blanks is matched whole, so that it is scanned once however many separators it holds.
_BLANKS = re.compile(r"""(?:^(?!;)|[;\t\r\n])[\s"]*(?=(?P<formula>[-=+@].)?)""", re.DOTALL)
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_MAX_COLUMN_WIDTH = 70


def save(path: str | os.PathLike[str], formats: Mapping[str, Callable[[], bytes]]) -> None:
    """Write the format that matches the path's suffix."""
    file = path_of(path)
    content = formats.get(file.suffix.lower())
    if content is None:
        raise RulesError(f"Cannot save {file.name!r}: its name must end in {' or '.join(formats)}.")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_keeping(file, content())
    except OSError as error:
        raise RulesError(f"Cannot save {file}: {error.strerror or error}.") from None


def csv(frame: "pd.DataFrame") -> bytes:
    """A .csv cannot mark a cell as text, so an apostrophe goes before anything that looks like a formula."""
    escaped = _replace_in_text(frame, _BLANKS, _escape_formula)
    return escaped.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")


def _escape_formula(blanks: re.Match[str]) -> str:
    if not blanks["formula"]:
        return blanks[0]
    first = blanks.start() == 0 and not blanks[0].startswith(";")
    return "'" * first + _SEPARATOR.sub(r"\g<0>'", blanks[0])


def xlsx(worksheets: Mapping[str, "pd.DataFrame"]) -> bytes:
    import pandas as pd

    file = io.BytesIO()
    with pd.ExcelWriter(file, engine="openpyxl") as book:
        for name, frame in worksheets.items():
            # A workbook's times have no zone.
            times = {column: frame[column].dt.tz_localize(None) for column in frame if column == "time"}
            frame = _replace_in_text(frame, _NOT_XML, "\ufffd").assign(**times)
            frame.to_excel(book, sheet_name=name, index=False, freeze_panes=(1, 0))
            _format_worksheet(book.sheets[name])
    return file.getvalue()


def _replace_in_text(
    frame: "pd.DataFrame", pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]
) -> "pd.DataFrame":
    texts = frame.select_dtypes(exclude=["number", "bool", "datetimetz"])
    changed = texts.map(lambda value: pattern.sub(new, value) if isinstance(value, str) else value)
    return frame.assign(**{str(name): column for name, column in changed.items()})


def _format_worksheet(worksheet: Any) -> None:
    for column in worksheet.columns:
        for cell in column:
            if cell.data_type in ("f", "e"):  # Taken for a formula, or for an error such as #REF!.
                cell.data_type, cell.quotePrefix = "s", True
        width = max(len(str(cell.value)) for cell in column)
        worksheet.column_dimensions[column[0].column_letter].width = min(_MAX_COLUMN_WIDTH, width + 2)
