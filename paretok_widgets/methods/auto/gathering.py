"""Step 1 as a whole: which rows are searched, as what points, and which one each row follows."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from ... import tuning
from ...pacing import LARGE_BLOCK, in_blocks, pulse
from ...preparation.ordering import column_order, coordinate_order
from ...preparation.sampling import choose_rows, sample_size
from ...preparation.scaling import Weighing
from ..run import match_rows
from .points import Prepared, prepare
from .sampling import rare_rows


class Gathered(NamedTuple):
    prepared: Prepared
    rows: np.ndarray  # (m,) each point's position in the table
    anchors: np.ndarray  # (m, r) the points before any jitter
    nearest: np.ndarray  # (n,) the point that each row follows
    distances: np.ndarray  # (n,)
    n_rare: int  # rows of small, far groups that were added to a sample
    to_resample: np.ndarray  # the sample's rows, or its points if `preparing` is None
    preparing: Callable[[np.ndarray], Prepared] | None


def gather(values: np.ndarray, weighing: Weighing, scale: bool | str) -> Gathered:
    """Prepare the table or, if it is large, a sample in which no small, far group is lost.

    Rows and columns are taken in an order that their values alone decide.

    Parameters
    ----------
    values : array of shape (n, d)
    weighing : Weighing
    scale : "auto", True or False
        As for `find_k`.

    Returns
    -------
    Gathered
        The points to search, the point that each row follows, and what resamples are drawn from.

    Examples
    --------
    >>> values, weighing = np.array([[5.0], [1], [3]]), Weighing(np.arange(1), np.ones(1))
    >>> gather(values, weighing, scale=False).rows.tolist()
    [1, 2, 0]
    """
    columns = column_order(values)
    sample = choose_rows(values, columns)
    pulse()
    preparing = partial(prepare, columns=columns, weighing=weighing, scale=scale)
    gathered, points = _gather(values, sample, preparing)
    if len(values) > sample_size(len(columns)):
        pulse()
        rare = rare_rows(points, gathered.anchors, gathered.nearest, gathered.distances)
        if len(rare):
            sample = np.union1d(sample, rare)
            sample = sample[coordinate_order(values[sample], columns)]
            return _gather(values, sample, preparing)[0]._replace(n_rare=len(rare))
    return gathered


def _gather(
    values: np.ndarray, sample: np.ndarray, preparing: Callable[..., Prepared]
) -> tuple[Gathered, np.ndarray]:
    """Prepare the `sample`. Also return all rows as points."""
    prepared = preparing(values[sample])
    done, rows = prepared.scaling, sample[prepared.kept]
    n, d = values.shape
    blocks = in_blocks(lambda block: done.transform(values[block]), n, d, LARGE_BLOCK // 4)
    points = np.vstack(blocks)
    matches = match_rows(values, rows, points)

    # Where only a projection was fitted, fitting it again would take long and change little.
    projected = not done.standardised and len(done.features) > tuning.WIDE_COLUMNS
    # Which rows are odd is settled: a resample must not take a small group that it thins for odd.
    usual, same_rows = np.delete(sample, prepared.odd), partial(preparing, set_aside=False)
    again = (prepared.points, None) if projected else (values[usual], same_rows)
    return Gathered(prepared, rows, points[rows], *matches, 0, *again), points
