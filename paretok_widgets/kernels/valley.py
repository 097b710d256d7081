"""How deep the valley between two groups is, given each point's distance from their boundary."""

from typing import NamedTuple

import numpy as np

from . import kernel, subroutine

_RUNGS = 48  # room for a ladder over any number of points
# Windows hold a ladder of counts, and not every count: close ones give nearly the same depth.
_GROWTH = 2  # a rung lies half as high again as the one before,
_FINEST = 8  # but no more than an eighth of the points above it
_SHIFTS = 4  # a window moves by a quarter of its points at a time


class Allowances(NamedTuple):
    """What a valley must exceed before it counts."""

    slack: float  # taken off its width
    narrowest: float  # the least width that is tried
    unevenness: float  # squared relative swing in density that any one cluster may have
    drift: float  # and that it may add along its length, which a long boundary averages out
    peak_width: float  # a peak counts as at least this share of the valley's width


@kernel
def deepest_valley(
    left: np.ndarray, right: np.ndarray, allow: Allowances, windows: np.ndarray
) -> float:
    """Find by how many standard deviations a boundary is emptier than both of its sides.

    Windows of every width across it are compared with the fullest window on each side by a Poisson
    likelihood ratio, and the weaker side counts.

    Parameters
    ----------
    left, right : arrays
        The ascending distances from the boundary of the points on each side.
    allow : Allowances
    windows : array of shape (3, 2)
        Receives the ends of the left peak, the valley and the right peak. The left side is
        negative.

    Examples
    --------
    >>> side, allow = np.arange(5.0, 10, 0.25), Allowances(0.0, 0.0, 0.0, 0.0, 0.5)
    >>> deepest_valley(side, side, allow, np.empty((3, 2))) > 4
    True

    References
    ----------
    Kulldorff (1997), A spatial scan statistic, Communications in Statistics 26(6).
    """
    left_rungs, left_spans = densest_runs(left)
    right_rungs, right_spans = densest_runs(right)
    best = 0.0
    for i in range(len(left_rungs)):
        for j in range(len(right_rungs)):
            a, b = left_rungs[i], right_rungs[j]
            count, width = a + b + 1.0, left[a] + right[b]
            if width - allow.slack <= allow.narrowest:
                continue
            layers = min(count, width / allow.slack) if allow.drift else 0.0
            damping = np.sqrt(1 + allow.unevenness * count + allow.drift * layers)
            z_left, p = _contrast(count, width, allow, left_rungs, left_spans[i])
            if z_left <= best * damping:
                continue
            z_right, q = _contrast(count, width, allow, right_rungs, right_spans[j])
            if z_right > best * damping:
                best = min(z_left, z_right) / damping
                windows[0, 0], windows[0, 1] = -left_spans[i, p, 1], -left_spans[i, p, 0]
                windows[1, 0], windows[1, 1] = -left[a], right[b]
                windows[2, 0], windows[2, 1] = right_spans[j, q, 0], right_spans[j, q, 1]
    return best


@kernel
def densest_runs(side: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return a ladder of counts, and the shortest span of rung r points from each rung s on."""
    rungs, count, rung = np.empty(_RUNGS, np.int64), 0, 0
    while rung < len(side):
        rungs[count] = rung
        count += 1
        rung += max(1, min(rung // _GROWTH, len(side) // _FINEST))
    spans = np.empty((count, count, 2))
    for r in range(count):
        low, high, start = 0.0, np.inf, len(side) - 1 - rungs[r]
        for s in range(count - 1, -1, -1):
            while start >= rungs[s]:
                if side[start + rungs[r]] - side[start] < high - low:
                    low, high = side[start], side[start + rungs[r]]
                start -= 1 + rungs[r] // _SHIFTS
            spans[s, r, 0], spans[s, r, 1] = low, high
    return rungs[:count], spans


@subroutine
def _contrast(
    count: float, width: float, allow: Allowances, rungs: np.ndarray, spans: np.ndarray
) -> tuple[float, int]:
    """Return the best z of a valley against the peaks on one side, and that peak's rung."""
    best, best_rung = 0.0, 0
    for r in range(len(rungs)):
        peak = rungs[r]
        share = (width - allow.slack) / max(spans[r, 1] - spans[r, 0], width * allow.peak_width)
        expected = peak * share  # in the valley, were it as full as the peak
        if peak < count or expected <= count:
            continue
        pooled = (count + peak) / (1 + share)
        evidence = peak * np.log(peak / pooled) + count * np.log(count / (pooled * share))
        if evidence > best:
            best, best_rung = evidence, r
    return np.sqrt(2 * best), best_rung
