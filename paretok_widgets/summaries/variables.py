"""Every column of the user's table as numbers or categories, whether or not it was clustered on."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..pacing import paced
from ..tables import Table
from ..tables.columns.categories import MISSING, is_free_text, levels_of, read_categories
from ..tables.columns.coding import Field
from ..tables.columns.column import Column, SparseColumn, read_by, split_columns
from ..tables.encoding import feature_starts
from .forms import Form, form_of, read_units

_PERIODS = ("%Y", "%Y-%m", "%Y-%m-%d")
_MOST_PERIODS = 24  # groups of dates, so that two years are still told by month
FEW_VALUES = 7  # as on a rating scale: a column with no more holds steps, not measurements
GLANCE_ROWS = 500  # the first of a column, which show of most that they have many values
YES_WORDS = frozenset({"yes", "y", "true", "1"})
NO_WORDS = frozenset({"no", "n", "false", "0"})
FILLED = "(filled in)"  # the one category of ids and free text
_FILLED_IN = (FILLED, MISSING)
_NO_NEWS = ("from an earlier export", "copy of ")
_WORD = Form("word")


@dataclass(eq=False)
class Variable:
    name: str
    values: np.ndarray  # by row: a number or NaN, or else a position in `levels`
    levels: tuple[str, ...]  # none for a numeric column
    used: bool
    form: Form = Form()  # noqa: RUF009, as it is immutable
    ordered: bool = False  # whether its `levels` rise
    described: bool = True  # False for an id, free text or a copy: only the profile lists those

    def take(self, rows: np.ndarray) -> Variable:
        return replace(self, values=self.values[rows])


class SparseVariable(Variable):
    """Some distinct `rows` of a sparse column, or all. Its `values` are made anew on each use."""

    def __init__(
        self, column: SparseColumn, used: bool, form: Form, rows: np.ndarray | None = None
    ) -> None:
        self.name = column.name
        self.levels = ()
        self.used = used
        self.form = form
        self.column = column
        self.rows = rows

    @property
    def values(self) -> np.ndarray:  # type: ignore[override]
        return self.column.values if self.rows is None else self.column.values[self.rows]

    def take(self, rows: np.ndarray) -> Variable:
        return SparseVariable(
            self.column, self.used, self.form, rows if self.rows is None else self.rows[rows]
        )


def without_gaps(values: np.ndarray) -> np.ndarray:
    """Drop the NaNs. Most columns have none, and are not copied."""
    gaps = np.isnan(values)
    return values[~gaps] if gaps.any() else values


def read_variables(table: Table) -> list[Variable]:
    """Return the columns in the user's order and units, for all rows and with their gaps."""
    starts = dict(zip(table.columns, feature_starts(table.used), strict=False))
    units = read_units(table)
    variables = []
    for column, field in paced(zip(split_columns(table.cells)[1], table.fields, strict=True)):
        variable = _read(
            column, field, table, units.get(field.name, ""), starts.get(field.name, -1)
        )
        is_in_bands = variable.ordered and field.reason.startswith("follows from ")
        is_text = field.is_id or variable.levels == _FILLED_IN
        if is_text or is_in_bands or field.finding.startswith(_NO_NEWS):
            variable.described = False
        variables.append(variable)
    return variables


def _read(column: Column, field: Field, table: Table, unit: str, feature: int) -> Variable:
    name = field.name
    used = field.used
    if field.coding.kind not in ("number", "ordered"):
        return Variable(name, *_grouped(column.cells, field), used)
    column = read_by(column, field.coding)
    if field.coding.kind == "ordered":
        return Variable(name, *_in_order(column), used, ordered=True)
    is_sparse = isinstance(column, SparseColumn)
    is_word = table.reduction and (is_sparse or used) and column.glance.low == 0 and not unit
    form = _WORD if is_word else form_of(column, unit)
    if isinstance(column, SparseColumn) and table.metric not in ("precomputed", "haversine"):
        return SparseVariable(column, used, form)
    if used:
        return _measured(column, table, feature, form)
    values = np.where(np.isfinite(column.values), column.values, np.nan)
    return Variable(name, values, (), False, form)


def _measured(column: Column, table: Table, feature: int, form: Form) -> Variable:
    name = column.name
    values = column.values
    geometry = table.geometry
    if geometry.metric == "precomputed":  # with the triangle that was not typed
        name = f"distance to {name}"
        values = values.copy()
        form = Form("distance", form.unit)
        values[table.kept] = table.values[:, feature]
    if feature in geometry.place[1:]:
        form = Form("longitude", meridian=360 if column.glance.high > 180 else 180)
    return Variable(name, values, (), True, form)


def categories(cells: pd.Series) -> tuple[np.ndarray, tuple[str, ...]]:
    """Number the categories, and spell each as it is most often typed.

    >>> categories(pd.Series(["Oslo", "oslo ", "Oslo", None, "Lima"]))
    (array([1, 1, 1, 2, 0]), ('Lima', 'Oslo', '(missing)'))
    """
    codes, typed = pd.factorize(cells, use_na_sentinel=False)
    found = read_categories(pd.Series(typed))
    kinds = pd.DataFrame({"typed": typed, "name": np.array(found.names, object)[found.codes]})
    commonest = kinds.iloc[np.argsort(-np.bincount(codes), kind="stable")].drop_duplicates("name")
    named = commonest[commonest["name"] != MISSING]
    named = named.sort_values("typed" if cells.dtype.kind in "iuf" else "name")
    levels = [" ".join(str(text).split()) for text in named["typed"].convert_dtypes()]
    positions = pd.Index(named["name"]).get_indexer(kinds["name"])
    gaps = [MISSING] if (positions < 0).any() else []
    return np.where(positions < 0, len(levels), positions)[codes], (*levels, *gaps)


def _in_order(column: Column) -> tuple[np.ndarray, tuple[str, ...]]:
    """Number the answers from the lowest up, and spell each as it is most often typed."""
    codes, ranks = pd.factorize(column.values, sort=True)
    typed = pd.DataFrame({"code": codes, "text": column.cells.astype(object).to_numpy()})[
        codes >= 0
    ]
    commonest = typed.value_counts().reset_index().drop_duplicates("code").sort_values("code")
    levels = [" ".join(str(text).split()) for text in commonest["text"].convert_dtypes()]
    gaps = [MISSING] if (codes < 0).any() else []
    return np.where(codes < 0, len(ranks), codes), (*levels, *gaps)


def _grouped(cells: pd.Series, field: Field) -> tuple[np.ndarray, tuple[str, ...]]:
    """Of ids and free text, all that can be compared is how often they are filled in."""
    if field.coding.kind == "date":
        cells = _periods(cells)
    if cells.dtype == object:
        cells = cells.astype("string")  # a cell may hold a list
    if (
        field.used
        or _is_constant_outcome(cells, field)
        or (not is_free_text(cells) and levels_of(read_categories(cells)))
    ):
        return categories(cells)
    return cells.isna().to_numpy(np.int64), _FILLED_IN


def _is_constant_outcome(cells: pd.Series, field: Field) -> bool:
    """Nobody may have churned."""
    return field.role == "outcome" and cells.nunique() == 1


def _periods(cells: pd.Series) -> pd.Series:
    """Group dates by day, month or year: the finest that makes few groups."""
    if cells.dtype.kind != "M":  # other orders than year, month, day are ambiguous
        dates = pd.to_datetime(cells.astype("string"), format="ISO8601", errors="coerce", utc=True)
        if dates.count() <= cells.count() / 2:
            return cells
        cells = dates
    codes, days = pd.factorize(cells.dt.tz_localize(None).dt.normalize(), use_na_sentinel=False)
    groupings = [days.strftime(period) for period in _PERIODS]
    few = [names for names in groupings if names.nunique() <= _MOST_PERIODS]
    finest = few[-1] if few else groupings[0]
    return pd.Series(finest.take(codes))
