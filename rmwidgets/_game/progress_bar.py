"""A progress bar for simulations, which leaves no output in the notebook."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Never

from IPython.display import display
from markupsafe import Markup
from tqdm import tqdm

from rmwidgets import _cells


class _InCell(tqdm):  # type: ignore[type-arg]
    """A bar in plain HTML. tqdm's own is a widget, which would be saved and then reopen as an error."""

    _handle = None

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        bar = Markup("<progress max='{}' value='{}'></progress> {}").format(self.total, self.n, self)
        shown = {"text/plain": "", "text/html": "" if msg == "" else str(bar)}
        if self._handle:
            self._handle.update(shown, raw=True)
        else:
            self._handle = display(shown, raw=True, display_id=True)


@contextmanager
def progress(total: int, label: str) -> Iterator[Callable[[int], object]]:
    """Show a bar, and give the function that advances it. A script shows it only in a terminal."""
    bar: tqdm[Never]
    if _cells.current():
        words = "{desc} {n:,} of {total:,} fights, {remaining} to go"
        bar = _InCell(desc=label, total=total, leave=False, delay=0.5, bar_format=words, file=io.StringIO())
    else:
        bar = tqdm(desc=label, total=total, leave=False, delay=0.5, unit=" fights", disable=None)
    with bar:
        yield bar.update
