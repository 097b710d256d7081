"""`find_k`: from a user's data to a `Result`."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

from .methods.search import search_table
from .methods.simulation import Progress
from .options import Metric, Options
from .pacing import listening
from .progress import simulating
from .result import Result
from .tables import as_table


def find_k(
    data: Any,
    *,
    k: int | range | None = None,
    min_size: int | None = None,
    method: Literal["auto", "thesis"] = "auto",
    k_max: int | None = None,
    n_neighbors: int | None = None,
    n_sim: int | None = None,
    scale: bool | Literal["auto"] = "auto",
    metric: Metric = "auto",
    columns: Sequence[Any] | None = None,
    exclude: Sequence[Any] | None = None,
    roles: Mapping[Any, str | Sequence[Any]] | None = None,
    weights: Mapping[Any, float] | None = None,
    sheet: str | int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    alpha: float = 0.05,
    random_state: int = 0,
    n_jobs: int | None = None,
    progress: bool | Progress | None = None,
) -> Result:
    """Find how many clusters `data` holds, and which rows belong to each.

    Parameters
    ----------
    data : array or sparse matrix, list of rows, pandas or polars frame, or path
        Numbers and ordered answers are used, and categories too if they outnumber them.
        Gaps are filled, but a row that lacks half or more of its values is labelled -1.
    k : int or range, optional
        Choose the number of clusters by hand, or take the best in a range such as `range(3, 9)`.
        The verdict says so, and gives the evidence for it.
    min_size : int, optional
        The fewest rows that a cluster may have.
    method : "auto" or "thesis"
        "auto" needs no parameter and can answer 1. "thesis" is the method of Vieira (2018).
    k_max : int, optional
        The largest k to consider. "auto" starts at 60 and extends itself; "thesis" takes 5.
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
    roles : dict by column, optional
        "measurement", "ordered" or "category" for a column to use; "name", "outcome" or "ignored"
        for one that has no say. A list of a column's answers, lowest first, gives their order.
        `Result.roles` shows what the other columns were taken for, and why.
    weights : dict by column, optional
        What a column's differences are multiplied by once it is scaled. 0 leaves it out.
    sheet, decimal, encoding : optional
        How a file is read, where it does not show that itself. See `read_table`.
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
    options = Options(
        method, k_max, n_neighbors, n_sim, scale, metric, alpha, random_state, k, min_size
    )
    with simulating(random_state, n_jobs, progress) as simulate:
        with listening(simulate.step):
            table = as_table(
                data,
                columns,
                exclude=exclude,
                roles=roles,
                weights=weights,
                metric=metric,
                scale=scale,
                sheet=sheet,
                decimal=decimal,
                encoding=encoding,
            )
        return Result(table, options, search_table(table, options, simulate))
