"""Some rows as the points that a search takes: scaled, with ties parted and odd rows set aside."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ... import tuning
from ...graph.neighbours import Neighbours, find_neighbours
from ...preparation.scaling import Scaling, Weighing, fit_scaling
from ...preparation.ties import jitter, without_copies
from .outliers import odd_rows


class Prepared(NamedTuple):
    scaling: Scaling
    kept: np.ndarray  # (m,) the rows that are searched: no odd one, and no copy without jitter
    points: np.ndarray  # (m, r) those rows
    neighbours: Neighbours  # of those points
    scaled: np.ndarray  # (n, d) all but the odd rows, before any jitter or projection
    sources: np.ndarray  # (d,) equal for the indicators of one category
    odd: np.ndarray  # the rows that were set aside


def prepare(
    values: np.ndarray,
    columns: np.ndarray,
    weighing: Weighing,
    scale: bool | str,
    set_aside: bool = True,
) -> Prepared:
    """Scale some rows, part their ties, and find their neighbours.

    Parameters
    ----------
    values : array of shape (n, d)
    columns : array of int
        The order in which to take them.
    weighing : Weighing
    scale : "auto", True or False
    set_aside : bool
        Whether to leave out of the search a handful of rows that lie far from all others.

    Returns
    -------
    Prepared
    """
    rng = np.random.default_rng(0)
    scaling = fit_scaling(values, columns, weighing, scale, rng)
    scaled = jittered = scaling.scale(values)
    if scaling.axes is None:  # components mix so many columns that no grid shows
        rounded = weighing.numeric[scaling.features]
        jittered = scaled.copy()
        jittered[:, rounded] = jitter(scaled[:, rounded], rng)
    points = scaling.project(jittered)
    neighbours = find_neighbours(points, tuning.NEIGHBOURS)
    odd = odd_rows(points, neighbours) if set_aside else np.empty(0, int)
    usual = np.delete(np.arange(len(points)), odd)
    kept = usual[without_copies(jittered[usual])]
    if len(kept) < len(points):
        neighbours = find_neighbours(points[kept], tuning.NEIGHBOURS)
    ranks = pd.factorize(weighing.sources[scaling.features])[0]
    return Prepared(scaling, kept, points[kept], neighbours, scaled[usual], ranks, odd)
