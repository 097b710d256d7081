"""A column's cells by category. Case and spacing do not count, and a gap is a category."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..messages import converting
from ..spelling import is_missing

MAX_LEVELS = 100  # each becomes a feature; a column with more holds names or free text
MISSING = "(missing)"
_ROWS_PER_LEVEL = 2  # at least, on average, since categories repeat and names do not
_LONG = 5_000  # rows that are read to tell free text, so that a long column need not be
_FREE_TEXTS = 2 * MAX_LEVELS  # among those, with room for spellings that turn out to be the same
_PLAIN_NUMBER = re.compile(r"[+-]?\d{1,15}([.,]\d+)?")
_WHOLE = re.compile(r"(-?\d+)\.0")  # as one gap makes every number of a frame's column


class Categories(NamedTuple):
    codes: NDArray[np.intp]  # of each cell, into `texts`
    texts: list[str]  # in lower case; may repeat

    @property
    def names(self) -> list[str]:
        """The `texts`, with one name for all ways of leaving a cell empty. "None" is an answer."""
        return [MISSING if is_missing(text) and text != "none" else text for text in self.texts]

    def among(self, levels: tuple[str, ...]) -> NDArray[np.int16]:
        """Return each cell's position in `levels`, or -1. A number matches however it is written.

        >>> read_categories(pd.Series([7.0, 8.0, None])).among(("(missing)", "007")).tolist()
        [1, -1, 0]
        """
        places: dict[object, int] = {plain_number(level): i for i, level in enumerate(levels)}
        places = {**places, None: -1, **{level: i for i, level in enumerate(levels)}}
        places.setdefault("none", places.get(MISSING, -1))  # as Python writes an empty cell
        found = [places.get(name, places.get(plain_number(name), -1)) for name in self.names]
        return np.array(found, np.int16)[self.codes]


def read_categories(cells: pd.Series) -> Categories:
    """Number the distinct cells, and name the category of each.

    >>> read_categories(pd.Series(["Yes", "yes ", None, "n/a"])).names
    ['yes', 'yes', '(missing)', '(missing)']
    """
    codes, typed = _as_text(cells).array.factorize(use_na_sentinel=False)
    return Categories(codes, [normal_text(text) for text in typed.to_numpy(object, na_value="")])


def normal_text(text: str) -> str:
    text = " ".join(text.casefold().split())
    return whole[1] if (whole := _WHOLE.fullmatch(text)) else text


def plain_number(text: str) -> float | None:
    return float(text.replace(",", ".")) if _PLAIN_NUMBER.fullmatch(text) else None


def is_free_text(cells: pd.Series) -> bool:
    """Tell from its start, if it is long, that a column has far too many texts for categories."""
    head = cells.head(_LONG)
    return len(cells) > _LONG and _as_text(head).str.casefold().nunique() > _FREE_TEXTS


def levels_of(categories: Categories) -> tuple[str, ...]:
    """Return the distinct categories, or none for one value, names or free text."""
    levels = sorted(set(categories.names))
    n_rows = len(categories.codes)
    return tuple(levels) if 2 <= len(levels) <= min(MAX_LEVELS, n_rows // _ROWS_PER_LEVEL) else ()


def _as_text(cells: pd.Series) -> pd.Series:
    if isinstance(cells.dtype, pd.StringDtype):
        return cells
    if cells.dtype == "category":
        cells = cells.astype(object)
    with converting(cells.name):
        return cells.astype("string")
