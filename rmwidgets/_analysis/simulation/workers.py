"""Many fights, shared out among workers."""

import signal
from collections import deque
from collections.abc import Generator
from concurrent.futures import Executor, Future
from itertools import islice

import loky

from rmwidgets._analysis.simulation.fight import Ending, play_batch
from rmwidgets._analysis.simulation.setup import Setup, pack

_BATCH = 10
_MAX_QUEUED = 256
"""How many batches are queued at a time, so that a million fights are not a million jobs in memory."""
_MIN_FIGHTS_FOR_WORKERS = 50
_IDLE_SECONDS = 300


def play_batches(setup: Setup, seed: str, fights: int, executor: Executor | None) -> Generator[list[Ending]]:
    """Batches of endings, in the order of the fights' numbers."""
    message = pack(setup)
    batches = (range(first, min(first + _BATCH, fights + 1)) for first in range(1, fights + 1, _BATCH))
    if executor is None and (fights < _MIN_FIGHTS_FOR_WORKERS or loky.cpu_count() == 1):
        yield from (play_batch(message, seed, batch) for batch in batches)
        return
    # Unlike the standard library's, these workers start safely from a kernel and from an unguarded script.
    workers = executor or loky.get_reusable_executor(timeout=_IDLE_SECONDS, initializer=_ignore_interrupts)
    jobs = (workers.submit(play_batch, message, seed, batch) for batch in batches)
    queued: deque[Future[list[Ending]]] = deque()
    try:
        queued += islice(jobs, _MAX_QUEUED)
        while queued:
            yield queued.popleft().result()
            queued += islice(jobs, 1)
    finally:
        for job in queued:
            job.cancel()


def _ignore_interrupts() -> None:
    """Jupyter's stop button signals the kernel's children too, and the kernel alone should answer it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
