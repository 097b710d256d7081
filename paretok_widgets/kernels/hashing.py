"""Fingerprints of columns that no order of the rows or columns changes."""

import numpy as np

from . import kernel

_MINUS_ZERO = np.uint64(1 << 63)


@kernel
def column_hashes(cells: np.ndarray) -> np.ndarray:
    """Hash each column's cells, each paired with a hash of its row. `cells` are floats' bits."""
    n, d = cells.shape
    keys, hashes = np.zeros(d, np.uint64), np.zeros(d, np.uint64)
    for i in range(n):
        for c in range(d):
            keys[c] += _scramble(cells[i, c])
    for i in range(n):
        row = np.uint64(0)
        for c in range(d):
            row += _scramble(_scramble(cells[i, c]) + keys[c])
        for c in range(d):
            hashes[c] += _scramble(_scramble(cells[i, c]) + row)
    return hashes


@kernel
def _scramble(word: np.uint64) -> np.uint64:
    """Mix the bits of a word as SplitMix64 does."""
    word = np.uint64(0) if word == _MINUS_ZERO else word
    word = (word ^ (word >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ (word >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return word ^ (word >> np.uint64(31))
