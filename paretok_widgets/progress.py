"""Turns the `progress` and `n_jobs` keywords into a `Simulator`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache
from numbers import Integral

from threadpoolctl import ThreadpoolController
from tqdm import tqdm

from .frontend import compiling, notice_stream  # noqa: F401  (a search may have to compile)
from .methods.auto.warm_up import compiling_ahead
from .methods.simulation import Progress, Simulator
from .pacing import THREADS

_PATIENCE_SECONDS = 3


def check_jobs(n_jobs: int | None) -> None:
    if n_jobs is not None and not (isinstance(n_jobs, Integral) and n_jobs):
        raise ValueError(f"n_jobs must be a whole number other than 0, not {n_jobs!r}.")


@contextmanager
def simulating(
    seed: int, n_jobs: int | None, progress: bool | Progress | None, title: str = "Clustering"
) -> Iterator[Simulator]:
    """Report to the user's callback, or with a bar: by default only once a run is slow."""
    check_jobs(n_jobs)
    with _listener(progress, title) as listener, _ONE_BLAS_THREAD:
        simulate = Simulator(seed, n_jobs, listener)
        ahead = compiling_ahead() if simulate.threads > 1 else nullcontext()
        with THREADS.set(simulate.threads or 1), ahead:
            yield simulate


@contextmanager
def _listener(progress: bool | Progress | None, title: str) -> Iterator[Progress]:
    if callable(progress):
        yield progress
        return
    delay = _PATIENCE_SECONDS if progress is None else 0
    off = progress is False
    with tqdm(desc=title, file=notice_stream(), delay=delay, disable=off, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance


class _OneBlasThread:
    """Leaves the cores to the simulations: their matrices are too small to share out.

    The limit holds for the whole process, so the last of overlapping analyses lifts it.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._users = 0

    def __enter__(self) -> None:
        with self._lock:
            if not self._users:
                self._limit = _thread_pools().limit(limits=1, user_api="blas")
            self._users += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._users -= 1
            if not self._users:
                self._limit.restore_original_limits()


_ONE_BLAS_THREAD = _OneBlasThread()


@cache
def _thread_pools() -> ThreadpoolController:
    import scipy.linalg  # noqa: F401  (loads the BLAS that the kernels call)

    return ThreadpoolController()
