"""Numbers such as 9999 or -999 that stand for "missing"."""

import numpy as np

from .column import Column

_NINES = [10**digits - 1 for digits in range(2, 10)]
_CANDIDATES = frozenset(
    sign * value
    for nines in _NINES
    for value in (nines, nines - 1, nines - 2, float(f"{nines}.9"), float(f"{nines}.99"))
    for sign in (1, -1)
)  # surveys tell "refused" from "not asked" by the last digit


def far_nines(column: Column) -> dict[float, int]:
    """Count the values that are written like a placeholder, and lie far from all the others.

    Far is farther than the others span, or below zero where none of them is.
    """
    if column.glance.low not in _CANDIDATES and column.glance.high not in _CANDIDATES:
        return {}
    values, counts = np.unique(column.values[np.isfinite(column.values)], return_counts=True)
    is_plain = ~np.isin(values, list(_CANDIDATES))
    if is_plain.sum() < 2 or (values % 10 == 9).all():  # prices such as 9, 19 and 99
        return {}
    low, high = values[is_plain][[0, -1]]
    lowest = max(low - (high - low), 0) if low >= 0 else low - (high - low)
    is_far = (values < lowest) | (values > high + (high - low))
    return dict(zip(values[is_far].tolist(), counts[is_far].tolist(), strict=True))


def blank_placeholders(column: Column) -> None:
    """Treat a column's far nines as missing, unless there is only one, which may be real."""
    if sum((found := far_nines(column)).values()) > 1:
        column.read(column.coding._replace(placeholders=tuple(found)))
