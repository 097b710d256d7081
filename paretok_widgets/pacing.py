"""Lets long loops give a sign of life, so that a bar moves and its listener can cancel."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

_SECONDS = 0.2  # between two signs
_CELLS = 2**17  # in a block of rows, which so stays in the cache
_pulse: ContextVar[Callable[[], None]] = ContextVar("pulse", default=lambda: None)


@contextmanager
def listening(listener: Callable[[], None]) -> Iterator[None]:
    """Call `listener` now and then from this thread's `paced` loops. It may raise to stop them."""
    last = time.monotonic()
    stops: list[Exception] = []

    def pulse() -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS:
            try:
                listener()
            except Exception as stop:
                stops.append(stop)
                raise
            last = time.monotonic()

    token = _pulse.set(pulse)
    try:
        yield
    except Exception:
        if stops:  # as it was raised, even if a reader took it for a fault of the file
            raise stops[0] from None
        raise
    finally:
        _pulse.reset(token)


def paced[T](items: Iterable[T]) -> Iterator[T]:
    pulse = _pulse.get()
    for item in items:
        pulse()
        yield item


def row_blocks(n_rows: int, width: int) -> Iterator[slice]:
    """Yield the rows of a table, a few at a time."""
    size = _CELLS // max(width, 1) + 1
    return paced(slice(start, start + size) for start in range(0, n_rows, size))


def copied(array: np.ndarray, dtype: np.dtype | type) -> np.ndarray:
    """Return a C-ordered copy. Unlike `astype`, it can be interrupted."""
    copy = np.empty(array.shape, dtype)
    for rows in row_blocks(len(array), array[:1].size):
        copy[rows] = array[rows]
    return copy
