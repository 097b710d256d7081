"""Turns the `progress` and `n_jobs` keywords into a `Simulator`."""

from collections.abc import Iterator
from contextlib import contextmanager
from numbers import Integral

from tqdm import tqdm

from .methods.simulation import Progress, Simulator

_PATIENCE_SECONDS = 3


def check_jobs(n_jobs: int | None) -> None:
    if n_jobs is not None and not (isinstance(n_jobs, Integral) and n_jobs):
        raise ValueError(f"n_jobs must be a whole number other than 0, not {n_jobs!r}.")


@contextmanager
def simulating(
    seed: int, n_jobs: int | None, progress: bool | Progress | None
) -> Iterator[Simulator]:
    """Report to the user's callback, or with a bar: by default only once a run is slow."""
    check_jobs(n_jobs)
    if callable(progress):
        yield Simulator(seed, n_jobs, progress)
        return
    delay = _PATIENCE_SECONDS if progress is None else 0
    with tqdm(desc="Simulating", delay=delay, disable=progress is False, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield Simulator(seed, n_jobs, advance)
