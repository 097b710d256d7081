"""Columns of categories, and the indicators that stand for them in distances."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..numerals import is_missing

MAX_LEVELS = 100
MISSING = "(missing)"
_LONG = 5_000  # rows


class Categories(NamedTuple):
    """A column's cells by category. Case and spacing do not count, and a gap is a category."""

    codes: NDArray[np.intp]  # of each cell, into `names`
    names: list[str]  # may repeat

    def indicators(self, levels: tuple[str, ...]) -> NDArray[np.bool_]:
        """One column for each of the `levels`. A cell of any other category is in none."""
        places = {level: place for place, level in enumerate(levels)}
        found = np.array([places.get(name, -1) for name in self.names])
        return found[self.codes, None] == np.arange(len(levels))


def read_categories(cells: pd.Series) -> Categories:
    """Number the distinct cells, and name the category of each.

    >>> read_categories(pd.Series(["Yes", "yes ", None, "n/a"]))
    Categories(codes=array([0, 1, 2, 3]), names=['yes', 'yes', '(missing)', '(missing)'])
    """
    codes, typed = _as_text(cells).array.factorize(use_na_sentinel=False)
    texts = typed.to_numpy(object, na_value="")
    names = [MISSING if is_missing(text) else " ".join(text.casefold().split()) for text in texts]
    return Categories(codes, names)


def levels_of(cells: pd.Series) -> tuple[str, ...]:
    """The categories of a column, or none if it holds one value, names or free text."""
    if len(cells) > _LONG and _as_text(cells.head(_LONG)).str.casefold().nunique() > 2 * MAX_LEVELS:
        return ()  # spares reading a long column of free text
    levels = sorted(set(read_categories(cells).names))
    return tuple(levels) if 2 <= len(levels) <= min(MAX_LEVELS, len(cells) // 2) else ()


def _as_text(cells: pd.Series) -> pd.Series:
    return cells if isinstance(cells.dtype, pd.StringDtype) else cells.astype("string")
