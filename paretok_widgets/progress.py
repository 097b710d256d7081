"""Turns the `progress` and `n_jobs` keywords into a `Simulator`."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from numbers import Integral

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from .frontend import notice_stream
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
    with _listener(progress) as listener, _one_blas_thread():
        yield Simulator(seed, n_jobs, listener)


@contextmanager
def _listener(progress: bool | Progress | None) -> Iterator[Progress]:
    if callable(progress):
        yield progress
        return
    delay = _PATIENCE_SECONDS if progress is None else 0
    off = progress is False
    with tqdm(
        desc="Clustering", file=notice_stream(), delay=delay, disable=off, leave=False
    ) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance


def _one_blas_thread() -> AbstractContextManager:
    """Leave the cores to the simulations: their matrices are too small to share out."""
    return _thread_pools().limit(limits=1, user_api="blas")


@cache
def _thread_pools() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (loads the BLAS that the kernels call)

    return ThreadpoolController()
