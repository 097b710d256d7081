"""From the user's data to a `Table`."""

from typing import Any, get_args

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from ..limits import MAX_COLUMNS, check_magnitude
from ..options import Metric
from .cells import Cells
from .columns.choosing import Choice, choose
from .columns.column import Column, SparseColumn, describe
from .columns.measurements import placeholder_note
from .columns.metrics import mirrored
from .features.encoding import dense_features, feature_starts, has_enough, sparse_features
from .features.filling import fill_gaps
from .features.geometry import Geometry, fit_distances, fit_places
from .features.reduction import Reduction, reduce
from .files.reading import Source, cells_of, read_cells
from .messages import counted, listing
from .pacing import paced
from .sparse import NARROW, is_mostly_zeros, to_sparse
from .table import MIN_ROWS, Table

_MOST_MADE_DENSE = 10_000_000  # cells


def as_table(
    data: Any,
    columns: Any = None,
    *,
    exclude: Any = None,
    metric: str | None = None,
    scale: bool | str | None = None,
    sheet: str | int | None = None,
    decimal: str | None = None,
) -> Table:
    """Pick the numbers to cluster out of an array, rows, a frame, a path or an `Upload`.

    `columns`, `exclude`, `metric` and `scale` are those of `find_k`; a `Table` keeps those that
    are not given again. `scale` acts here only on mostly zeros. `sheet` and `decimal` are those of
    `read_table`.

    >>> table = as_table({"id": [7, 8, 9], "kind": list("abc"), "mass": [1.5, 2.0, 9.0]})
    >>> table.columns, table.left_out
    (('mass',), (('id', 'row id'), ('kind', 'text')))
    """
    choice = data.choice if isinstance(data, Table) else Choice()
    if columns is not None:
        choice = choice._replace(columns=_keys(columns), exclude=())
    if exclude is not None:
        choice = choice._replace(exclude=_keys(exclude))
    choice = choice._replace(metric=metric or choice.metric)
    if choice.metric not in get_args(Metric):
        raise ValueError(f"metric must be one of {listing(get_args(Metric))}, not {metric!r}.")
    scaled = choice if scale is None else choice._replace(scale=scale)
    if isinstance(data, Table):
        wanted = scaled if data.reduction else choice
        if repr(wanted) == repr(data.choice):  # with ==, the column True would pass for column 1
            return data
    return _build(cells_of(data, sheet, decimal), scaled)


def _keys(given: Any) -> tuple[Any, ...]:
    return tuple(given) if np.iterable(given) and not isinstance(given, str) else (given,)


def read_table(
    source: Source, sheet: str | int | None = None, *, decimal: str | None = None
) -> pd.DataFrame:
    """Read delimited text, a workbook, parquet or npy, from a path or an `Upload`.

    Columns of numbers become numeric. Codes such as 007 and columns with a mistyped cell stay
    text, so that nothing is lost. To export cells exactly as typed, hand the source itself to
    `as_table` or `find_k`.

    `sheet` is a workbook's sheet, by name or position. `decimal` is "." or ",", needed only
    when nothing in the file settles what 1,234 means.

    >>> from paretok_widgets.tables import Upload
    >>> read_table(Upload("birds.csv", b"ring;mass\\n007;1,5\\n012;2,25\\n"))
      ring  mass
    0  007  1.50
    1  012  2.25
    """
    return describe(read_cells(source, sheet, decimal))[0]


def _build(cells: Cells, choice: Choice) -> Table:
    _check_not_empty(cells)
    frame, columns = describe(cells)
    used, metric, pair = choose(columns, frame, cells.labels, choice)
    levels, values = tuple(column.levels for column in used), _features(used, frame, metric)
    check_magnitude(np.array([(0, 1) if c.levels else (c.glance.low, c.glance.high) for c in used]))
    if metric == "precomputed":
        values = mirrored(values)
    gappy = [c.name for c in used if not c.levels and c.glance.n_known < len(frame)]
    kept = has_enough(values, len(used)) if gappy else np.ones(len(frame), bool)
    if not kept.all():
        cause = f"Missing (NaN) or mistyped values in {listing(gappy)} leave too few rows"
        _check_enough(kept.sum(), cause)
        values = values[kept]

    notes = [note for c in paced(used) for note in (c.note, placeholder_note(c)) if note]
    geometry, reduction = Geometry(metric), None
    if issparse(values):
        if choice.metric == "auto" and not (values.data < 0).any():  # words, purchases or reads
            metric = "cosine"
        geometry, n_gaps = Geometry(), int(np.isnan(values.data).sum())
        reduction, values = reduce(values, metric, choice.scale)
        notes += _reduction_notes(reduction, choice, n_gaps)
    if pair:
        starts = feature_starts(levels)
        geometry = fit_places(values, tuple(starts[used.index(column)] for column in pair))
        values = geometry.unwrap(values)
    filled, searched = np.zeros(values.shape, bool), np.ones(len(values), bool)
    if gappy and (filled := np.isnan(values)).any():
        values, searched = fill_gaps(values, metric)
    if metric == "precomputed":
        geometry = fit_distances(values, np.flatnonzero(kept))

    return Table(
        values=values,
        filled=filled,
        searched=searched,
        geometry=geometry,
        reduction=reduction,
        choice=choice,
        columns=tuple(column.name for column in used),
        levels=levels,
        positions=tuple(column.position for column in used),
        left_out=tuple((column.name, column.reason) for column in columns if column.reason),
        kept=kept,
        names=tuple(column.name for column in columns),
        dense=frame,
        notes=(*cells.notes, *notes),
        cells=cells,
    )


def _features(used: list[Column], frame: pd.DataFrame, metric: str) -> Any:
    """Sparse if they are to be reduced. Where memory allows, only their values decide that."""
    levels, n_sparse = [c.levels for c in used], sum(isinstance(c, SparseColumn) for c in used)
    if metric in ("precomputed", "haversine") or sum(not each for each in levels) <= NARROW:
        return dense_features(used, levels, frame)
    if n_sparse <= NARROW:
        values = dense_features(used, levels, frame)
        return to_sparse(values) if is_mostly_zeros(values) else values
    matrix, n_cells = sparse_features(used, levels, frame), len(frame) * len(used)
    is_large = n_cells > _MOST_MADE_DENSE or len(used) > MAX_COLUMNS
    return matrix if is_large or is_mostly_zeros(matrix) else matrix.toarray()


def _reduction_notes(reduction: Reduction, choice: Choice, n_gaps: int) -> list[str]:
    how = "kept their own units" if (reduction.spread == 1).all() else "were brought to one scale"
    axes = "1 axis" if len(reduction.centre) == 1 else f"{len(reduction.centre)} axes"
    notes = [f"The columns are mostly zeros. They {how}, and were reduced to {axes}."]
    if reduction.metric != "euclidean":
        notes.append(f"Compared the rows by their {reduction.metric}.")
    if reduction.metric != "euclidean" and choice.metric == "auto":
        notes.append("If a row's size matters too, set the metric to euclidean.")
    if n_gaps:
        notes.append(f"Filled {counted(n_gaps, 'missing cell')} with the column's mean.")
    return notes


def _check_not_empty(cells: Cells) -> None:
    n_rows = len(cells.frame)
    if n_rows and not cells.labels:
        raise ValueError(  # in the words that scikit-learn's checks of an estimator look for
            f"The data has no columns: 0 feature(s) (shape=({n_rows}, 0)) while a minimum of 1 "
            "is required."
        )
    _check_enough(n_rows, "There are too few rows" if n_rows else "The data is empty")


def _check_enough(n_rows: int, cause: str) -> None:
    if n_rows < MIN_ROWS:
        raise ValueError(f"{cause}: at least {MIN_ROWS} rows are needed, not {n_rows}.")
