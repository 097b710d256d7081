"""From the user's data to a `Table`."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.sparse import issparse

from ..limits import MAX_COLUMNS, check_magnitude
from ..preparation.filling import fill_gaps
from ..preparation.geometry import Geometry, fit_distances, fit_places
from ..preparation.reduction import Reduction, reduce
from .cells import Cells
from .columns.choice import Choice
from .columns.choosing import Chosen, choose
from .columns.column import Column, SparseColumn
from .columns.kinds import recognise
from .columns.metrics import mirrored
from .columns.notes import column_notes
from .encoding import dense_features, feature_starts, has_enough, sparse_features
from .files.reading import Source, cells_of, read_cells
from .messages import Caution, counted, listing
from .sparse import NARROW, is_mostly_zeros, to_sparse
from .table import MIN_ROWS, Table

_MOST_MADE_DENSE = 10_000_000  # cells, or 80 MB; a larger sparse table is reduced, however full


def as_table(
    data: Any,
    columns: Any = None,
    *,
    exclude: Any = None,
    roles: Any = None,
    weights: Any = None,
    metric: str | None = None,
    scale: bool | str | None = None,
    sheet: str | int | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Give each column of an array, rows, a frame, a path or an `Upload` its role.

    `sheet`, `decimal` and `encoding` are those of `read_table`. The other keywords are those of
    `find_k`, and a `Table` keeps those that are not given again.

    >>> table = as_table({"id": [7, 8, 9], "kind": list("abc"), "mass": [1.5, 2.0, 9.0]})
    >>> table.columns, table.left_out
    (('mass',), (('id', 'row id'), ('kind', 'row names')))
    """
    before = data.choice if isinstance(data, Table) else Choice()
    choice = before.updated(columns, exclude, roles, weights, metric, scale)
    if isinstance(data, Table) and repr(choice) == repr(before):  # as == takes True for column 1
        return data
    return _build(cells_of(data, sheet, decimal, encoding), choice)


def read_table(
    source: Source,
    sheet: str | int | None = None,
    *,
    decimal: str | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """Read delimited text, a workbook, parquet or npy, from a path or an `Upload`.

    Columns of numbers become numeric. Codes such as 007 and columns with a mistyped cell stay
    text, so that nothing is lost. To export cells exactly as typed, hand the source itself to
    `as_table` or `find_k`.

    `sheet` is a workbook's sheet, by name or position. `decimal` is "." or ",", needed only
    when nothing in the file settles what 1,234 means. `encoding` is that of a text file, such as
    "shift_jis", needed only if it is not UTF-8, UTF-16 or Windows-1252.

    >>> from paretok_widgets.tables import Upload
    >>> read_table(Upload("birds.csv", b"ring;mass\\n007;1,5\\n012;2,25\\n"))
      ring  mass
    0  007  1.50
    1  012  2.25
    """
    return recognise(read_cells(source, sheet, decimal, encoding))[0]


def _build(cells: Cells, choice: Choice) -> Table:
    _check_not_empty(cells)
    frame, columns = recognise(cells)
    chosen = choose(columns, frame, cells.labels, choice)
    table = _prepare(chosen, choice, cells, frame)
    codes = table.codes_among(table.searched)
    if not codes.any():
        return table
    for source in table.sources[codes]:
        chosen.used[source].read(chosen.used[source].coding._replace(kind="category"))
        chosen.used[source].leave_out("a code or flag that is unrelated to the other columns")
    used = [column for column in chosen.used if not column.reason]
    del table  # it may be large
    return _prepare(chosen._replace(used=used), choice, cells, frame)


def _prepare(chosen: Chosen, choice: Choice, cells: Cells, frame: pd.DataFrame) -> Table:
    """Encode the columns used, reduce them or fill their gaps, and fit the metric."""
    used = chosen.used
    metric = chosen.metric
    fields = chosen.fields()
    _check_values(used)
    values = _features(used, len(frame), metric)
    if metric == "precomputed":
        values = mirrored(values)
    gappy = [c.name for c in used if not c.coding.levels and c.glance.n_known < len(frame)]
    kept = has_enough(values, len(used)) if gappy else np.ones(len(frame), bool)
    if not kept.all():
        cause = f"Missing (NaN) or mistyped values in {listing(gappy)} leave too few rows"
        _check_enough(kept.sum(), cause)
        values = values[kept]

    notes = column_notes(chosen.columns)
    geometry = Geometry(metric)
    reduction = None
    starts = feature_starts(used)
    if issparse(values):
        if choice.metric == "auto" and not (values.data < 0).any():  # words, purchases or reads
            metric = "cosine"
        geometry = Geometry()
        n_gaps = int(np.isnan(values.data).sum())
        weights = np.repeat([chosen.weights.get(c.position, 1.0) for c in used], np.diff(starts))
        reduction, values = reduce(values, metric, choice.scale, weights)
        notes += _reduction_notes(reduction, weights, choice, n_gaps)
    if chosen.place:
        geometry = fit_places(values, tuple(starts[used.index(column)] for column in chosen.place))
        values = geometry.unwrap(values)
    filled = np.zeros(values.shape, bool)
    searched = np.ones(len(values), bool)
    if gappy and (filled := np.isnan(values)).any():
        values, searched = fill_gaps(values, metric)
    if metric == "precomputed":
        geometry = fit_distances(values, np.flatnonzero(kept))
    if geometry.sets_distances(values.shape[1]) and any(chosen.weights.values()):
        raise ValueError("Distances and places by themselves take no weights.")

    return Table(
        values=values,
        filled=filled,
        searched=searched,
        geometry=geometry,
        reduction=reduction,
        choice=choice,
        fields=fields,
        used=tuple(fields[column.position] for column in used),
        kept=kept,
        dense=frame,
        notes=(*map(Caution, cells.notes), *notes),
        cells=cells,
    )


def _features(used: list[Column], n_rows: int, metric: str) -> Any:
    """Sparse if they are to be reduced. Where memory allows, only their values decide that."""
    n_numeric = sum(not column.coding.levels for column in used)
    if metric in ("precomputed", "haversine") or n_numeric <= NARROW:
        return dense_features(used, range(n_rows))
    if sum(isinstance(column, SparseColumn) for column in used) <= NARROW:
        values = dense_features(used, range(n_rows))
        return to_sparse(values) if is_mostly_zeros(values) else values
    matrix = sparse_features(used, n_rows)
    is_large = n_rows * len(used) > _MOST_MADE_DENSE or len(used) > MAX_COLUMNS
    return matrix if is_large or is_mostly_zeros(matrix) else matrix.toarray()


def _check_values(used: list[Column]) -> None:
    ends = np.array([(0, 1) if c.coding.levels else c.glance[:2] for c in used])
    for column in (used[i] for i in np.flatnonzero(np.isinf(ends).any(axis=1))):
        raise ValueError(
            f"Column {column.name!r} has an infinite value (inf) in data row "
            f"{np.isinf(column.values).argmax() + 1:,}. Correct it, blank it or leave the "
            "column out."
        )
    check_magnitude(ends)


def _reduction_notes(
    reduction: Reduction, weights: np.ndarray, choice: Choice, n_gaps: int
) -> list[str]:
    is_plain = np.allclose(reduction.spread * weights, 1)
    how = "kept their own units" if is_plain else "were brought to one scale"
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
