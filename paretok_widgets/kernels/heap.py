"""A binary min-heap of (key, item) pairs in two arrays. numba's `heapq` is slow to compile."""

import numpy as np

from . import subroutine


@subroutine
def push(keys: np.ndarray, items: np.ndarray, size: int, key: float, item: int) -> None:
    """Add a pair to a heap that holds `size` of them."""
    slot = size
    while slot and keys[(slot - 1) // 2] > key:
        keys[slot], items[slot] = keys[(slot - 1) // 2], items[(slot - 1) // 2]
        slot = (slot - 1) // 2
    keys[slot], items[slot] = key, item


@subroutine
def pop(keys: np.ndarray, items: np.ndarray, size: int) -> tuple[float, int]:
    """Remove and return the smallest pair of a heap that holds `size` of them."""
    smallest = keys[0], items[0]
    last, slot, child = size - 1, 0, 1
    while child < last:
        is_right_lower = child + 1 < last and keys[child + 1] < keys[child]
        child += is_right_lower  # a branch here could not be predicted
        if keys[child] >= keys[last]:
            break
        keys[slot], items[slot] = keys[child], items[child]
        slot, child = child, 2 * child + 1
    keys[slot], items[slot] = keys[last], items[last]
    return smallest
