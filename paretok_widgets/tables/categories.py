"""Columns of categories, and the indicators that stand for them in distances."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .numerals import is_missing

MAX_LEVELS = 100
_BLANK = "(missing)"


def category_names(cells: pd.Series) -> NDArray[np.object_]:
    """Each cell's category. Case and spacing do not count, and a gap is a category of its own.

    >>> category_names(pd.Series(["Yes", "yes ", None, "n/a"])).tolist()
    ['yes', 'yes', '(missing)', '(missing)']
    """
    codes, typed = pd.factorize(cells.astype("string"))
    names = [_BLANK if is_missing(text) else " ".join(text.casefold().split()) for text in typed]
    return np.array([*names, _BLANK], dtype=object)[codes]


def levels_of(cells: pd.Series) -> tuple[str, ...]:
    """The categories of a column, or none if it holds one value, names or free text."""
    most = min(MAX_LEVELS, len(cells) // 2)
    if cells.head(10 * MAX_LEVELS).astype("string").str.casefold().nunique() > 2 * MAX_LEVELS:
        return ()  # spares reading a long column of free text
    levels = sorted(set(category_names(cells)))
    return tuple(levels) if 2 <= len(levels) <= most else ()


def indicators(cells: pd.Series, levels: tuple[str, ...]) -> NDArray[np.float64]:
    """One row of 0 and 1 for each of the `levels`. A cell of any other category has only 0."""
    codes = pd.Index(levels).get_indexer(category_names(cells))
    return (codes == np.arange(len(levels))[:, None]).astype(float)
