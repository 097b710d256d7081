"""Fingerprints of rows and columns that no order of either changes."""

import numpy as np

from . import kernel, subroutine

_SIGN = np.uint64(1 << 63)
_INFINITY = np.uint64(0x7FF << 52)  # the bits of any NaN make a larger number


@kernel
def fingerprints(
    cells: np.ndarray, starts: np.ndarray, columns: np.ndarray, width: int, rounds: int
) -> tuple[np.ndarray, np.ndarray]:
    """Hash each row by its cells and their columns' hashes, and each column likewise.

    Hashes are added up, so the order of the terms changes nothing.

    Parameters
    ----------
    cells : array of uint64
        The bits of the floats, row after row.
    starts : array of shape (n + 1,)
        Where each row begins.
    columns : array
        Each cell's column, or nothing if the rows are full.
    width : int
        The number of columns.
    rounds : int
        How often the hashes pass from the columns to the rows and back.

    Returns
    -------
    by_row : array of shape (n,)
    by_column : array of shape (width,)

    References
    ----------
    Weisfeiler and Leman (1968), The reduction of a graph to canonical form and the algebra which
    appears therein, Nauchno-Technicheskaya Informatsiya 2(9), which refines colours in the same
    way.
    """
    is_full, n = len(columns) == 0, len(starts) - 1
    by_row, by_column = np.zeros(n, np.uint64), np.zeros(width, np.uint64)
    for i in range(n):
        for p in range(starts[i], starts[i + 1]):
            by_column[p - starts[i] if is_full else columns[p]] += _hash(cells[p])
    for _ in range(rounds):
        before, by_column = by_column, np.zeros(width, np.uint64)
        for i in range(n):
            row = np.uint64(0)
            for p in range(starts[i], starts[i + 1]):
                row += _scramble(_hash(cells[p]) + before[p - starts[i] if is_full else columns[p]])
            for p in range(starts[i], starts[i + 1]):
                c = p - starts[i] if is_full else columns[p]
                by_column[c] += _scramble(_hash(cells[p]) + row)
            by_row[i] = row
    return by_row, by_column


@subroutine
def _hash(cell: np.uint64) -> np.uint64:
    """Hash a float's bits, with one hash for both zeros and one for every NaN."""
    size = cell & ~_SIGN
    if size > _INFINITY:
        return _scramble(_INFINITY)
    return _scramble(cell if size else size)


@subroutine
def _scramble(word: np.uint64) -> np.uint64:
    """Mix the bits of a word as SplitMix64 does."""
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))
