"""Numbers such as 9999 or -999 that stand for "missing"."""

import numpy as np

from ..spelling import NINES
from .column import Column

_ORDINARY = 100  # a far value up to this, such as 99, may well be a real score
_SELDOM = 0.25  # and is taken for one if more than this share of the rows is far


def far_nines(column: Column) -> dict[float, int]:
    """Count the values that are written like a placeholder, and lie far from all the others.

    Far is farther than the others span, or below zero where none of them is.
    """
    if column.glance.low not in NINES and column.glance.high not in NINES:
        return {}
    values, counts = np.unique(column.values[np.isfinite(column.values)], return_counts=True)
    is_plain = ~np.isin(values, list(NINES))
    are_prices = ((np.floor(values) % 10 == 9) | (values == 0)).all()  # such as 9, 19 and 99
    if is_plain.sum() < 2 or are_prices:
        return {}
    low, high = values[is_plain][[0, -1]]
    lowest = max(low - (high - low), 0) if low >= 0 else low - (high - low)
    is_far = (values < lowest) | (values > high + (high - low))
    if counts[is_far].sum() > _SELDOM * counts.sum():
        is_far &= (values < 0) | (values > _ORDINARY)
    return dict(zip(values[is_far].tolist(), counts[is_far].tolist(), strict=True))


def blank_placeholders(column: Column) -> None:
    """Treat a column's far nines as missing, unless there is only one, which may be real."""
    if sum((found := far_nines(column)).values()) > 1:
        column.read(column.coding._replace(placeholders=tuple(found)))
