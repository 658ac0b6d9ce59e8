"""The `rmwidgets` command."""

import io
import os
import shutil
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import Any

from rmwidgets._core.errors import RulesError
from rmwidgets._files.builtin import NOTEBOOKS, TABLES
from rmwidgets._files.writing import digest, write_whole
from rmwidgets._tables.readers.runequest_charts import CHARTS
from rmwidgets._tables.tables import Tables

VERSION = version("rmwidgets")
DEFAULT_FOLDER = "rmwidgets-notebooks"
USAGE = f"""\
usage: rmwidgets [FOLDER] [JupyterLab options]
         Open JupyterLab in FOLDER (by default ./{DEFAULT_FOLDER}), with the example notebooks in it.
       rmwidgets --version
       rmwidgets tables check PATH...
         Report on your own table files or folders. Exits with 1 if anything is doubtful or refused.
       rmwidgets tables export FOLDER
         Write copies of the built-in tables, to edit and load with Tables(FOLDER).

No file is ever overwritten. `jupyter lab --help` lists JupyterLab's options."""

_EDITIONS = ".rmwidgets-examples"
_NEWS = "@jupyterlab/apputils-extension:announcements"


def main(argv: Sequence[str] | None = None) -> int:
    # Redirected output on Windows is in a code page that lacks the books' signs.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        match list(sys.argv[1:] if argv is None else argv):
            case words if {"-h", "--help"} & set(words):
                print(USAGE)
            case ["--version"]:
                print(f"rmwidgets {VERSION}")
            case ["tables", "check", *paths] if paths:
                return _check_tables(paths)
            case ["tables", "export", folder]:
                _export_tables(Path(folder).expanduser())
            case ["tables", *_]:
                raise RulesError(f"'tables' takes check or export.\n{USAGE}")
            case [folder, *options] if not folder.startswith("-"):
                _launch_lab(Path(folder).expanduser().resolve(), options)
            case options:
                _launch_lab(Path(DEFAULT_FOLDER).resolve(), options)
    except (RulesError, OSError) as error:
        print(f"rmwidgets: {error}", file=sys.stderr)
        return 2
    return 0


def _copy_missing(files: Sequence[Path], source: Path, folder: Path) -> int:
    """Copy the files that the folder lacks, and return how many there were."""
    missing = [file for file in files if not os.path.lexists(folder / file.relative_to(source))]
    for file in missing:
        copy = folder / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    return len(missing)


def _check_tables(paths: Sequence[str]) -> int:
    tables = Tables(*paths)
    report = tables.report
    for file, table, row, column, status, cause in report.itertuples(index=False):
        place = ", ".join(filter(None, (file, table, row and f"row {row}", column and f"column {column}")))
        print(f"{status:<9}{place}: {cause}")
    print(repr(tables).strip("<>").replace(" (see .report)", ""))
    return int(report["status"].isin(["doubtful", "refused"]).any())


def _export_tables(folder: Path) -> None:
    files = [TABLES / "attacks.csv", *TABLES.glob("attacks/*.csv"), *TABLES.glob("criticals/*.csv")]
    files += [TABLES / "runequest" / f"{name}.csv" for name in CHARTS]
    copied = _copy_missing(files, TABLES, folder)
    print(f"Wrote {copied} files to {folder}, and left {len(files) - copied} that were there already.")


def _without_news(_handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """Jupyter would ask about its news in a pop-up over the console, and look for updates on the network."""
    return page | {"disabledExtensions": [*page.get("disabledExtensions", ()), _NEWS]}


def _furnish(folder: Path) -> Path | None:
    """Give the folder this release's examples, unless it has had them. Returns the first, if they are new.

    They go in a folder of their own if any file of theirs is there already, since they need one another.
    """
    files = (file.relative_to(NOTEBOOKS) for file in sorted(NOTEBOOKS.rglob("*")) if file.is_file())
    examples = [file for file in files if not any(part.startswith(".") for part in file.parts)]
    edition = digest(b"".join((NOTEBOOKS / file).read_bytes() for file in examples))
    record = folder / _EDITIONS
    had = record.read_text(encoding="utf-8").split() if record.is_file() else []
    if edition in had:
        return None
    places = (folder, folder / f"examples-{VERSION}", folder / f"examples-{VERSION}-{edition[:6]}")
    free = (each for each in places if not any(os.path.lexists(each / file) for file in examples))
    place = next(free, places[-1])
    _copy_missing([NOTEBOOKS / file for file in examples], NOTEBOOKS, place)
    write_whole(record, "\n".join([*had, edition]).encode())
    return place.relative_to(folder) / min(file for file in examples if file.suffix == ".ipynb")


def _launch_lab(folder: Path, options: list[str]) -> None:
    first = _furnish(folder)
    # Jupyter refuses to start as root unless told to. Its token stays on.
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        options.append("--allow-root")

    from jupyterlab.labapp import LabApp

    os.chdir(folder)
    argv = [*([f"--LabApp.default_url=/lab/tree/{first.as_posix()}"] if first else []), *options]
    settings = {"page_config_hook": _without_news}
    LabApp.initialize_server(argv, tornado_settings=settings).start()
