"""Many fights, shared out among workers."""

import os
import signal
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import cache
from itertools import islice

import loky

from rmwidgets._analysis.simulation.fight import Ending, play_batch
from rmwidgets._analysis.simulation.setup import pack
from rmwidgets._analysis.simulation.stopping import BATCH
from rmwidgets._analysis.simulation.tally import Tally

MAX_QUEUED = 256
"""How many batches are queued at a time, so that a million fights are not a million jobs in memory."""
_MIN_FIGHTS_FOR_WORKERS = 50
_IDLE_SECONDS = 300


def play(
    run: Sequence[Tally],
    seed: str,
    fights: int,
    executor: Executor | None,
    enough: Callable[[], object],
    queued: int = MAX_QUEUED,
) -> None:
    """Add fights to the tallies of a run of encounters, until there are that many in all or `enough`."""
    numbers = range(len(run[0]) + 1, fights + 1)
    with closing(_batches(pack([each.setup for each in run]), seed, numbers, executor, queued)) as batches:
        for batch in batches:
            for endings in batch:
                for tally, ending in zip(run, endings, strict=True):
                    tally.add(ending)
            if enough():
                return


def _batches(
    message: bytes, seed: str, numbers: range, executor: Executor | None, most_queued: int
) -> Generator[list[list[Ending]]]:
    """In the order of the fights' numbers, so that where to stop does not depend on the workers."""
    batches = (numbers[first : first + BATCH] for first in range(0, len(numbers), BATCH))
    if executor is None and (len(numbers) < _MIN_FIGHTS_FOR_WORKERS or loky.cpu_count() == 1):
        yield from (play_batch(message, seed, batch) for batch in batches)
        return
    if executor is None:
        # Unlike the standard library's, these start safely from a kernel and from an unguarded script.
        executor = loky.get_reusable_executor(timeout=_IDLE_SECONDS, initializer=_ignore_interrupts)
        # What they have been handed cannot be taken back, and would hold up the next simulation.
        most_queued = loky.cpu_count() + 1
    jobs = (executor.submit(play_batch, message, seed, batch) for batch in batches)
    queued: deque[Future[list[list[Ending]]]] = deque()
    try:
        queued += islice(jobs, most_queued)
        while queued:
            batch = queued.popleft().result()
            queued += islice(jobs, 1)
            yield batch
    finally:
        for job in queued:
            job.cancel()


@cache
def spare_worker() -> Executor:
    """One process, which gives way to all others, for fights that nobody is waiting on."""
    worker: Executor = loky.ProcessPoolExecutor(1, timeout=_IDLE_SECONDS, initializer=_give_way)
    return worker


def _ignore_interrupts() -> None:
    """Jupyter's stop button signals the kernel's children too, and the kernel alone should answer it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _give_way() -> None:
    _ignore_interrupts()
    if hasattr(os, "nice"):
        os.nice(10)
