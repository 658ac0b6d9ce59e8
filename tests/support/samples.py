"""Published tables and maps are not ours to ship. Their tests run if RMWIDGETS_SAMPLES names a folder."""

import os
from pathlib import Path

FOLDER = Path(os.environ.get("RMWIDGETS_SAMPLES", Path(__file__).parents[1] / "samples"))
TABLES, MAPS = FOLDER / "tables", FOLDER / "maps"
