"""Turns the `progress` keyword into a callback."""

from collections.abc import Iterator
from contextlib import contextmanager

from tqdm import tqdm

from .methods.simulation import Progress

_PATIENCE_SECONDS = 3


@contextmanager
def reporting(progress: bool | Progress | None) -> Iterator[Progress]:
    """Yield the user's callback, or one that draws a bar: by default only once a run is slow."""
    if callable(progress):
        yield progress
        return
    delay = _PATIENCE_SECONDS if progress is None else 0
    with tqdm(desc="Simulating", delay=delay, disable=progress is False, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance
