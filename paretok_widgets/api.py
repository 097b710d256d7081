"""`find_k`: from a user's data to a `Result`."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral
from typing import Any, Literal

import numpy as np

from .methods.auto.steps import run_auto
from .methods.simulation import Progress, Simulator
from .methods.thesis.steps import run_thesis
from .options import Metric, Options
from .progress import reporting
from .result import Result
from .tables import Table, as_table


def find_k(
    data: Any,
    *,
    method: Literal["auto", "thesis"] = "auto",
    k_max: int | None = None,
    n_neighbors: int | None = None,
    n_sim: int | None = None,
    scale: bool | Literal["auto"] = "auto",
    metric: Metric = "auto",
    columns: Sequence[Any] | None = None,
    exclude: Sequence[Any] | None = None,
    alpha: float = 0.05,
    random_state: int = 0,
    n_jobs: int | None = None,
    progress: bool | Progress | None = None,
) -> Result:
    """Find how many clusters `data` holds, and which rows belong to each.

    Parameters
    ----------
    data : array of shape (n_rows, n_columns), list of rows, pandas or polars frame, or path
        Numeric columns are used, and categories too if they outnumber them. Gaps are filled,
        but a row that lacks half or more of its values is labelled -1.
    method : "auto" or "thesis"
        "auto" needs no parameter and can answer 1. "thesis" is the method of Vieira (2018).
    k_max : int, optional
        The largest k to consider: 60 for "auto", 5 for "thesis".
    n_neighbors : int, optional
        L, the neighbours of each point that connectivity counts: 10 for "auto", 8 for "thesis".
    n_sim : int, optional
        How many reference sets to simulate. "auto" runs as many as `alpha` needs; "thesis" 100.
    scale : "auto", True or False
        True standardises the columns and False keeps their units. By default "auto" also takes
        logs of skewed columns and discounts unrelated ones, and "thesis" standardises.
    metric : "auto", "euclidean", "cosine", "correlation", "haversine" or "precomputed"
        "cosine" suits embeddings, and "correlation" rows whose shape matters but not their level.
        "haversine" takes latitude and longitude in degrees, and "precomputed" a square table of
        distances. "auto" recognises those two, and is otherwise "euclidean".
    columns : sequence of names or positions, optional
        The columns to use, numeric or categorical, in place of the automatic choice.
    exclude : sequence of names or positions, optional
        Columns to leave out.
    alpha : float
        The share of single-cluster data sets that "auto" may split by mistake.
    random_state : int
        Seeds the reference sets.
    n_jobs : int, optional
        Workers for the simulations: all cores by default. It never changes the answer.
    progress : bool or callable, optional
        By default a bar appears once a run is slow. A callable gets (done, total), and may
        raise to stop the run.

    Raises
    ------
    ValueError
        If the data or an option cannot be used. The message names the cause.
    """
    options = Options(method, k_max, n_neighbors, n_sim, scale, metric, alpha, random_state)
    if n_jobs is not None and not (isinstance(n_jobs, Integral) and n_jobs):
        raise ValueError(f"n_jobs must be a whole number other than 0, not {n_jobs!r}.")
    table = as_table(data, columns, exclude=exclude, metric=metric)
    options.check_limits(len(table.values))
    settled, rows = _settle_scale(options, table), np.flatnonzero(table.searched)
    points = table.coordinates if table.searched.all() else table.coordinates[rows]
    with reporting(progress) as report:
        simulate = Simulator(random_state, n_jobs, report)
        run = (
            run_thesis(points, settled, simulate)
            if method == "thesis"
            else run_auto(points, table.sources, settled, simulate)
        )
    return Result(table, options, replace(run, rows=rows[run.rows]))


def _settle_scale(options: Options, table: Table) -> Options:
    """Keep the methods from rescaling coordinates, which would undo the metric."""
    by_angle = options.scale == "auto" and options.metric in ("cosine", "correlation")
    if by_angle or table.geometry.sets_distances(table.values.shape[1]):
        return replace(options, scale=False)
    return options
