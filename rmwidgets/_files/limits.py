"""Limits on the size of a GM's files. Each is many times what a whole book needs."""

from rmwidgets._core.errors import RulesError

FILE_BYTES = 5_000_000
ALL_BYTES = 50_000_000
UNPACKED_BYTES = 20_000_000
FOLDER_ITEMS = 2_000
WORKBOOK_PARTS = 1_000
TABLES_PER_FILE = 200
ROWS = 20_000
COLUMNS = 200
CELLS = 500_000
CELL_CHARACTERS = 2_000
DESCRIPTION_CHARACTERS = 32_767  # As many as Excel allows.
ENTRIES = 5_000
NESTING = 20
ROLLS_COVERED = 5_000


def check(count: int, limit: int, what: str) -> None:
    if count > limit:
        raise RulesError(f"It is past the limit of {limit:,} {what}.")
