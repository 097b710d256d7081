"""New rows as cells: a table, or a single record."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd

from .cells import Cells, unique_names
from .files.reading import cells_of
from .messages import converting
from .schema import match_names


def new_cells(
    data: Any,
    columns: Sequence[str],
    sheet: str | int | None,
    decimal: str | None,
    encoding: str | None,
) -> Cells:
    """Read what `find_k` takes, or one record that has some of the `columns` for its keys."""
    with converting():
        if isinstance(data, Mapping) and _holds_single_values(data, columns):
            data = pd.DataFrame([data])
        elif isinstance(data, pd.Series) and _is_record(data, columns):
            data = pd.DataFrame([data.tolist()], [data.name or 0], data.index)
    cells = cells_of(data, sheet, decimal, encoding)
    if cells.is_file and not len(cells.frame):
        raise ValueError("The file has a header but no rows, so there is nothing to label.")
    return cells


def _holds_single_values(data: Mapping[Any, Any], columns: Sequence[str]) -> bool:
    """What the other keys hold, such as a list of tags, does not count."""
    values = list(data.values())
    used = match_names(columns, unique_names(data))
    return not any(np.ndim(values[i]) for i in used.values() or range(len(values)))


def _is_record(series: pd.Series, columns: Sequence[str]) -> bool:
    """A Series is otherwise the only column of many rows."""
    if len(columns) > 1:
        return True
    return series.index.dtype.kind not in "iu" and bool(
        match_names(columns, unique_names(series.index))
    )
