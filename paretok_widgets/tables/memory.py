"""Arrays, lists, sparse matrices and data frames, copied into a pandas frame."""

from typing import Any

import numpy as np
import pandas as pd

from ..limits import check_shape
from ..pacing import copied
from .cells import default_names


def to_frame(data: Any) -> pd.DataFrame:
    """A frame that shares no memory with `data`."""
    if shape := getattr(data, "shape", ()):
        check_shape(shape[0], int(np.prod(shape[1:])))
    if isinstance(data, pd.DataFrame):
        return data.copy()
    if isinstance(data, pd.Series):
        return data.to_frame("x0" if data.name is None else data.name).copy()
    if hasattr(data, "to_pandas"):  # polars, pyarrow
        return to_frame(data.to_pandas())
    if hasattr(data, "toarray"):  # scipy.sparse
        return _from_array(data.toarray())
    if isinstance(data, dict):
        return to_frame(pd.DataFrame(data))
    if isinstance(data, list | tuple | range):
        return _from_rows(data)
    if hasattr(data, "__array__"):
        return _from_array(data)
    raise ValueError(
        f"Expected an array, a list of rows, a data frame or a path, not {type(data).__name__}."
    )


def _from_array(data: Any) -> pd.DataFrame:
    array = np.asanyarray(data)
    if array.ndim not in (1, 2):
        raise ValueError(
            f"Expected one row for each point (1 or 2 dimensions), not shape {array.shape}."
        )
    native = array.dtype.newbyteorder("=")
    copy = array.astype(native) if np.ma.isMaskedArray(array) else copied(array, native)
    frame = pd.DataFrame(copy, copy=False)
    if not array.dtype.names:
        frame.columns = default_names(frame.shape[1])
    return frame


def _from_rows(rows: Any) -> pd.DataFrame:
    if not len(rows) or isinstance(rows[0], dict):
        return to_frame(pd.DataFrame(rows))
    width = np.size(rows[0])
    check_shape(len(rows), width)
    array = np.array(rows, dtype=object)
    if array.ndim == 1:
        for position, row in enumerate(rows):
            if not np.isscalar(row) and np.size(row) != width:
                raise ValueError(
                    f"Rows differ in length: the first has {width} values, "
                    f"and row {position + 1} has {np.size(row)}."
                )
    return _from_array(array).infer_objects()
