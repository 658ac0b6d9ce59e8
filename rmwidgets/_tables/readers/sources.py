"""Finding a GM's files and reading each into drafts."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, tee
from pathlib import Path
from typing import NamedTuple

from rmwidgets._core.errors import RulesError
from rmwidgets._core.validation import shown
from rmwidgets._files import limits
from rmwidgets._files.csv_files import read_delimited
from rmwidgets._files.paths import is_within, path_of
from rmwidgets._files.rows import CellRow
from rmwidgets._files.text import decoded, tidy
from rmwidgets._tables.lists.reading import find_list, lacking_column, read_list
from rmwidgets._tables.parsing.drafts import AttackDraft, Draft
from rmwidgets._tables.parsing.findings import Finding, NoTableError, error_finding
from rmwidgets._tables.readers.json_tables import read_json
from rmwidgets._tables.readers.runequest_charts import find_chart, missing_column_hint, read_chart
from rmwidgets._tables.readers.spreadsheet_tables import find_header, read_tables

_TEXT = (".csv", ".tsv", ".txt")
_WORKBOOKS = (".xlsx", ".xlsm", ".ods")
_UNNAMED_WORKSHEET = re.compile(r"(?:sheet|hoja|tabelle|feuille?|foglio|blad|data|table) ?\d*", re.IGNORECASE)


class Source(NamedTuple):
    path: Path
    folder: Path | None = None
    data: bytes | None = None  # A DataFrame, as the CSV file that a game will keep.

    @property
    def in_folder(self) -> bool:
        return self.folder is not None

    def check(self) -> None:
        """Refuse a link that leads out of the folder, which may have come from someone else."""
        if self.folder and not is_within(self.path, self.folder):
            raise RulesError("It is a link to a file outside the folder. To use that file, name it yourself.")


def find_files(paths: Iterable[object]) -> Iterator[Source]:
    """Each file in the order given, and a folder's files in the order of their names."""
    for n, each in enumerate(paths, 1):
        if hasattr(each, "to_csv") and hasattr(each, "columns"):
            yield Source(Path(f"DataFrame {n}.csv"), data=each.to_csv(index=any(each.index.names)).encode())  # type: ignore[attr-defined]
            continue
        if not isinstance(each, str | os.PathLike) or each == "":
            raise RulesError(
                f"Tables are given as the paths of files or folders, or as DataFrames, not as {shown(each)}."
            )
        path = path_of(each)
        if os.path.isdir(path):  # noqa: PTH112  It never raises.
            yield from (Source(file, path) for file in _walk(path))
        else:
            yield Source(path)


def display_names(sources: Sequence[Source]) -> dict[Source, str]:
    """Each file's name, with as many of its folders as tell it from another of that name."""
    paths_by_name: dict[str, set[tuple[str, ...]]] = {}
    for source in sources:
        paths_by_name.setdefault(source.path.name, set()).add(source.path.absolute().parts)
    depths = {
        name: next(n for n in count(1) if len({parts[-n:] for parts in paths}) == len(paths))
        for name, paths in paths_by_name.items()
    }
    return {each: Path(*each.path.absolute().parts[-depths[each.path.name] :]).as_posix() for each in sources}


def read_bytes(path: Path) -> bytes:
    suffix = path.suffix.lower()
    try:
        if not path.is_file():
            raise RulesError("There is no such file or folder.")
        if suffix not in (*_TEXT, *_WORKBOOKS, ".json"):
            raise NoTableError(
                "Tables are read from CSV, TSV, xlsx, ods and JSON files; save it as one of those."
            )
        with path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise RulesError(f"It cannot be opened: {error.strerror}.") from None
    limits.check(len(data), limits.FILE_BYTES, "bytes in a file")
    return data


def read_drafts(name: str, data: bytes) -> tuple[list[Draft], list[Finding]]:
    """A file's tables, and a finding for each of its worksheets that holds none."""
    stem, suffix = Path(name).stem, Path(name).suffix.lower()
    findings: list[Finding] = []
    if suffix in _WORKBOOKS:
        drafts = _from_workbook(stem, data, findings)
    elif suffix == ".json":
        drafts = [_check_edition(read_json(tidy(decoded(data)), stem))]
    else:
        drafts = _from_rows(read_delimited(tidy(decoded(data)), _header_in), (stem,))
    limits.check(len(drafts), limits.TABLES_PER_FILE, "tables in a file")
    return drafts, findings


def read_worksheets(
    path: Path, is_header: Callable[[CellRow], object], longest: int = limits.CELL_CHARACTERS
) -> dict[str, list[CellRow]]:
    """The rows of each worksheet of a spreadsheet. A text file counts as one worksheet, named ""."""
    suffix = path.suffix.lower()
    if suffix in _TEXT:
        text = tidy(decoded(read_bytes(path)))
        return {"": read_delimited(text, lambda lines: any(map(is_header, lines)), longest)}
    if suffix not in _WORKBOOKS:
        raise RulesError("It is read from a CSV, TSV, xlsx or ods file; save it as one of those.")
    from rmwidgets._files.workbooks import read_workbook

    return read_workbook(read_bytes(path), longest)


def _header_in(lines: Iterator[CellRow]) -> object:
    for_a_table, for_a_chart, for_a_list = tee(lines, 3)
    return find_header(for_a_table) or find_chart(for_a_chart) or find_list(for_a_list)


def _walk(folder: Path) -> list[Path]:
    files: list[Path] = []
    items = 0
    for parent, folders, names in os.walk(folder):
        # Hidden items include notebook checkpoints, which hold stale copies; "~$" marks Excel's lock files.
        folders[:] = [name for name in folders if not name.startswith((".", "__MACOSX"))]
        files += [Path(parent, name) for name in names if not name.startswith((".", "~$"))]
        items += len(folders) + len(names)
        if items > limits.FOLDER_ITEMS:
            raise RulesError(f"{folder}: It is past the limit of {limits.FOLDER_ITEMS:,} items in a folder.")
    if not files:
        raise RulesError(f"{folder}: The folder holds no files.")
    return sorted(files)


def _from_workbook(stem: str, data: bytes, findings: list[Finding]) -> list[Draft]:
    from rmwidgets._files.workbooks import read_workbook

    worksheets = {name: lines for name, lines in read_workbook(data).items() if lines}
    drafts: list[Draft] = []
    causes: list[RulesError] = []
    for name, lines in worksheets.items():
        hints = (stem, name) if _UNNAMED_WORKSHEET.fullmatch(name) else (name, stem)
        try:
            drafts += _from_rows(lines, hints)
        except RulesError as error:
            causes.append(type(error)(f"sheet {name!r}: {error}"))
            findings.append(error_finding(error, name))
    if not drafts:
        faults = [each for each in causes if not isinstance(each, NoTableError)]
        raise (faults or causes or [NoTableError("Its sheets are empty.")])[0]
    if len(drafts) > 1:
        # The file's name cannot be the name of them all.
        for draft in drafts:
            draft.hints = tuple(each for each in draft.hints if each != stem) or (stem,)
    return drafts


def _from_rows(lines: list[CellRow], hints: tuple[str, ...]) -> list[Draft]:
    if not lines:
        raise NoTableError("It is empty.")
    if chart := read_chart(lines) or read_list(lines, hints[0]):
        return [chart]
    if lacking := lacking_column(lines, at_least=5):
        raise RulesError(lacking)
    try:
        return [_check_edition(draft) for draft in read_tables(lines, hints)]
    except NoTableError as error:
        raise NoTableError(
            missing_column_hint(lines) or lacking_column(lines, at_least=2) or str(error)
        ) from None


def _check_edition(draft: Draft) -> Draft:
    if isinstance(draft, AttackDraft) and not draft.basic:
        armor_types = {int(at) for row in draft.rows for at in row.cells}
        if armor_types == set(range(1, 11)):
            raise RulesError(
                f"{draft.rows[0].place}: It has 10 armor types, as in Rolemaster Unified (RMU), "
                "which is another edition. These rules need 20 armor types."
            )
    return draft
