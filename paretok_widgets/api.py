"""`find_k`: from a user's data to a `Result`."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, Literal

from .methods.auto.steps import run_auto
from .methods.simulation import Progress, Simulator
from .methods.space import apply_metric, check_magnitude
from .methods.thesis.steps import run_thesis
from .options import Options
from .progress import reporting
from .result import Result
from .tables import as_table


def find_k(
    data: Any,
    *,
    method: Literal["auto", "thesis"] = "auto",
    k_max: int | None = None,
    n_neighbors: int | None = None,
    n_sim: int | None = None,
    scale: bool | Literal["auto"] = "auto",
    metric: Literal["euclidean", "cosine"] = "euclidean",
    columns: Sequence[Any] | None = None,
    alpha: float = 0.05,
    random_state: int = 0,
    n_jobs: int | None = None,
    progress: bool | Progress | None = None,
) -> Result:
    """Find how many clusters `data` holds, and which rows belong to each.

    Parameters
    ----------
    data : array of shape (n_rows, n_columns), list of rows, pandas or polars frame, or path
        Numeric columns are used, and categories too if they outnumber them. Rows with missing
        numbers are left out and labelled -1.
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
    metric : "euclidean" or "cosine"
        Use "cosine" for embeddings.
    columns : sequence of names or positions, optional
        The columns to use, numeric or categorical, in place of the automatic choice.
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
    table = as_table(data, columns)
    options.check_limits(len(table.values))
    check_magnitude(table.values)
    values = apply_metric(table.values, metric)
    with reporting(progress) as report:
        simulate = Simulator(random_state, n_jobs, report)
        run = (
            run_thesis(values, options, simulate)
            if method == "thesis"
            else run_auto(values, table.sources, options, simulate)
        )
    return Result(table, options, run)
