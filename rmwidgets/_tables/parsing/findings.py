"""The lines of `Tables.report`: what was read from a GM's files, and what was wrong with it."""

from typing import Literal, NamedTuple

from rmwidgets._core.errors import RulesError


class NoTableError(RulesError):
    """The file is valid, but holds something other than tables."""


class Finding(NamedTuple):
    status: Literal["read", "skipped", "refused", "doubtful", "check"]
    cause: str
    row: str = ""
    column: str = ""
    table: str = ""
    file: str = ""


def error_finding(error: RulesError, table: str = "") -> Finding:
    return Finding("skipped" if isinstance(error, NoTableError) else "refused", str(error), table=table)
