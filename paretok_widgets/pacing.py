"""Long loops: they give signs of life, so that a bar moves and can cancel, and share the cores."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

_SECONDS = 0.1  # between two signs
_SMALL_BLOCK = 2**17  # cells, which stay in the cache
LARGE_BLOCK = 2**21  # cells, for work with a fixed cost per block; a cancel is still soon noticed
_pulse: ContextVar[Callable[[], None]] = ContextVar("pulse", default=lambda: None)
THREADS = ContextVar("threads", default=1)  # that `threaded` loops may use; 1 within their own


@contextmanager
def listening(listener: Callable[[], None]) -> Iterator[None]:
    """Call `listener` now and then from this thread's `paced` loops. It may raise to stop them."""
    last = time.monotonic()
    stops: list[Exception] = []

    def when_due() -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS:
            try:
                listener()
            except Exception as stop:
                stops.append(stop)
                raise
            last = time.monotonic()

    token = _pulse.set(when_due)
    try:
        yield
    except Exception:
        if stops:  # as it was raised, even if a reader took it for a fault of the file
            raise stops[0] from None
        raise
    finally:
        _pulse.reset(token)


def pulse() -> None:
    """Give this thread's listener a sign of life, if one is due."""
    _pulse.get()()


def paced[T](items: Iterable[T]) -> Iterator[T]:
    """Yield the items, with a `pulse` before each."""
    for item in items:
        pulse()
        yield item


def threaded[T, U](job: Callable[[T], U], items: Iterable[T], threads: int = 0) -> Generator[U]:
    """Do as `map` does, but a few items ahead on so many `threads`, or else on `THREADS`.

    >>> list(threaded(abs, [-1, -2, -3], threads=2))
    [1, 2, 3]
    """
    threads = threads or THREADS.get()
    if threads == 1:
        yield from map(job, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        yield from pool.map(job, items, buffersize=2 * threads)


def row_blocks(n_rows: int, width: int, cells: int = _SMALL_BLOCK) -> Iterator[slice]:
    """Cut a table's rows into `paced` blocks of about so many `cells`.

    >>> list(row_blocks(5, width=10, cells=25))
    [slice(0, 3, None), slice(3, 5, None)]
    """
    size = cells // max(width, 1) + 1
    return paced(slice(start, min(start + size, n_rows)) for start in range(0, n_rows, size))


def in_blocks[U](
    job: Callable[[slice], U], n_rows: int, width: int, cells: int = _SMALL_BLOCK
) -> list[U]:
    """Do a `job` for each of the `row_blocks`: `threaded`, if there are several.

    >>> in_blocks(lambda rows: sum(range(5)[rows]), 5, width=10, cells=25)
    [3, 7]
    """
    is_one_block = n_rows * width <= cells
    return [*threaded(job, row_blocks(n_rows, width, cells), 1 if is_one_block else 0)]


def copied(array: np.ndarray, dtype: np.dtype | type) -> np.ndarray:
    """Return a C-ordered copy. Unlike `astype`, it can be interrupted."""
    copy = np.empty(array.shape, dtype)

    def fill(rows: slice) -> None:
        copy[rows] = array[rows]

    in_blocks(fill, len(array), array[:1].size, LARGE_BLOCK // 4)
    return copy
