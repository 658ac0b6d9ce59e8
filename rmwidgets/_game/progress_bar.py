"""Playing fights under a progress bar, with the chances so far. It leaves no output in the notebook."""

import io
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from typing import Never

from IPython.display import display
from markupsafe import Markup
from tqdm import tqdm

from rmwidgets import _cells
from rmwidgets._analysis.simulation import workers
from rmwidgets._analysis.simulation.tally import Tally
from rmwidgets._core.errors import RulesError
from rmwidgets._views import simulation_report


def bars_html(tally: Tally) -> str:
    """The chances as they stand, as bars with their intervals."""
    chances = {f"won by {side}": each for side, each in tally.wins().items()}
    return simulation_report.bars(chances | {"a death in the party": tally.death()})


class _InCell(tqdm):  # type: ignore[type-arg]
    """A bar in plain HTML. tqdm's own is a widget, which would be saved and then reopen as an error."""

    _handle = None
    tally: Tally | None = None

    def display(self, msg: str | None = None, pos: int | None = None) -> None:
        bar = Markup("<progress max='{}' value='{}'></progress> {}").format(self.total, self.n, self)
        page = str(bar) + (bars_html(self.tally) if self.tally else "")
        shown = {"text/plain": "", "text/html": "" if msg == "" else page}
        if self._handle:
            self._handle.update(shown, raw=True)
        else:
            self._handle = display(shown, raw=True, display_id=True)


def play_watched(
    run: Sequence[Tally],
    seed: str,
    fights: int,
    executor: Executor | None,
    enough: Callable[[], bool],
    label: str,
) -> None:
    """A script shows the bar only in a terminal."""
    if not (executor is None or hasattr(executor, "submit")):
        raise RulesError(f"An executor is one from concurrent.futures, not {executor!r:.60}.")
    bar: tqdm[Never]
    if _cells.current():
        words = "{desc} {n:,} of {total:,} fights, {remaining} to go"
        bar = _InCell(desc=label, total=fights, leave=False, delay=0.5, bar_format=words, file=io.StringIO())
        bar.tally = run[-1]
    else:
        bar = tqdm(desc=label, total=fights, leave=False, delay=0.5, unit=" fights", disable=None)

    def after_a_batch() -> bool:
        bar.update(len(run[-1]) - bar.n)
        return enough()

    with bar:
        workers.play(run, seed, fights, executor, after_a_batch)
