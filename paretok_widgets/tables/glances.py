"""Columns of numbers side by side in one array, so that a wide table is read in one pass."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..pacing import copied, row_blocks

_HEAD_ROWS = 200  # enough for most measurements to show a fraction or a repeat
_NARROW = 16  # columns; numpy is slow to reduce fewer of them row by row


class Glance(NamedTuple):
    """What spares most rules a look at a column's values."""

    low: float  # NaN if it has no value
    high: float
    n_known: int
    starts_whole: bool  # whether its first rows hold no fraction
    starts_distinct: bool  # and no value twice
    start: int  # a hash of those rows


def block_of(frame: pd.DataFrame, positions: list[int]) -> np.ndarray:
    """Some numeric columns as C-ordered floats: the frame's own memory, if it is like that."""
    numbers = (frame if len(positions) == frame.shape[1] else frame.iloc[:, positions]).to_numpy()
    return (
        numbers if numbers.dtype == float and numbers.flags.c_contiguous else copied(numbers, float)
    )


def glances(block: np.ndarray) -> list[Glance]:
    n, d = block.shape
    low = np.full(d, np.nan)
    high = np.full(d, np.nan)
    n_known = np.full(d, n)
    for rows in row_blocks(n, d):
        part = np.asfortranarray(block[rows]) if d < _NARROW else block[rows]
        low, high = np.fmin(low, np.fmin.reduce(part)), np.fmax(high, np.fmax.reduce(part))
        if (gaps := np.isnan(part)).any():
            n_known -= gaps.sum(axis=0)
    heads = np.add(block[:_HEAD_ROWS].T, 0.0, order="C")  # adding 0 turns -0.0 into 0.0
    starts = [hash(head.tobytes()) for head in heads]
    heads.sort(axis=1)
    whole = ~(np.floor(heads) < heads).any(axis=1)
    distinct = (heads[:, 1:] != heads[:, :-1]).all(axis=1)
    facts = (each.tolist() for each in (low, high, n_known, whole, distinct))
    return list(map(Glance, *facts, starts, strict=True))
