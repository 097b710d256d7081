"""How well single points belong to their cluster."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..graph.neighbours import find_neighbours, nearest_known
from ..tables import Table
from ..tables.cells import unique_names

_WITNESSES = 15  # neighbours on each side that strength compares


def strength(points: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Return (1 − r²)², where r ≤ 1 is a point's distance to its own cluster over that to others.

    >>> strength(np.array([[0.0], [1.0], [9.0], [10.0]]), np.array([0, 0, 1, 1])).round(2)
    array([0.98, 0.97, 0.97, 0.98])
    """
    held = np.ones(len(points))
    for cluster in np.unique(labels) if labels.any() else ():
        inside = labels == cluster
        count = min(_WITNESSES, inside.sum() - 1, (~inside).sum())
        if count:
            own = find_neighbours(points[inside], count).squared.sum(axis=1)
            other = nearest_known(points[~inside], points[inside], count).squared.sum(axis=1)
            held[inside] = 1 - own / np.maximum(other, np.maximum(own, 1e-300))
    return held**2


def hand_mark(k: int, by_hand: bool) -> dict[str, int]:
    """Return the column that marks a labelled table whose k was chosen by hand; else none."""
    return {"k_chosen_by_hand": k} if by_hand else {}


def labelled_rows(table: Table, added: Mapping[str, ArrayLike]) -> pd.DataFrame:
    """Return a copy of the user's rows with more columns. A name that is taken gets a number."""
    cells = table.cells
    is_file = cells.path or cells.delimiter or cells.sheet
    frame = (table.frame if is_file or cells.sparse else cells.frame).copy()
    names = unique_names([*frame.columns, *added])[-len(added) :]
    columns = pd.DataFrame(dict(zip(names, added.values(), strict=True)), frame.index)
    return pd.concat([frame, columns], axis=1)
