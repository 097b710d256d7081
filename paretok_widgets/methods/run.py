"""What either method hands to `Result`."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..graph.neighbours import nearest_known
from ..graph.tree import Tree
from ..preparation.ordering import first_copies
from ..preparation.scaling import Scaling


@dataclass(frozen=True, eq=False, repr=False)
class Run:
    """The output of every stage, over the m points that were analysed.

    Those are the complete rows sorted by their coordinates; the default method may use fewer.
    """

    rows: np.ndarray  # (m,) each point's position in `Table.values`
    scaling: Scaling  # from `Table.coordinates` to points
    points: np.ndarray  # (m, r)
    anchors: np.ndarray  # (m, r) the same before any jitter; other rows match to these
    nearest: np.ndarray  # (n,) the point that each row follows
    distances: np.ndarray  # (n,) how far from it the row lies
    neighbours: np.ndarray  # (m, L)
    tree: Tree
    partitions: np.ndarray  # (K, m) the labels for k = 1…K; clusters keep theirs as k grows

    ks: np.ndarray  # the candidates; the next three arrays have a row for each
    objectives: np.ndarray  # (connectivity, ss_within)
    pareto: np.ndarray  # whether none of the `offered` dominates it
    scores: np.ndarray  # the evidence for each k; higher is better

    k: int
    best_k: int  # the best k above 1, if there is any
    alternatives: tuple[int, ...]
    p_value: float | None
    clear: bool | None  # whether the evidence is clear rather than weak
    at_edge: bool  # whether a larger k_max might have given a larger k
    radius: np.ndarray  # (m,) the size of each point's neighbourhood
    fence: np.ndarray  # (m,) a row here is an outlier if its neighbourhood is larger than this

    @property
    def offered(self) -> np.ndarray:
        """The objectives of every candidate, be it the best for its k or not."""
        return self.objectives

    @property
    def is_one_cloud(self) -> bool:
        """Whether the search found no groups at all."""
        return self.k == 1

    def best_of(self, ks: Sequence[int]) -> int:
        """Return the answer if it is one of `ks`, and otherwise the one with the most evidence."""
        if self.k in ks:
            return self.k
        inside = np.flatnonzero(np.isin(self.ks, ks))
        if not len(inside):
            return min(ks)
        return int(self.ks[inside[np.nan_to_num(self.scores[inside], nan=-1).argmax()]])

    def more_columns(self) -> dict[str, np.ndarray]:
        """Return what this method adds to `Result.table`."""
        return {}


def match_rows(
    values: np.ndarray, rows: np.ndarray, points: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Let each row follow the nearest of those that were searched.

    Parameters
    ----------
    values : array of shape (n, d)
    rows : array of shape (m,)
        The searched rows, sorted by their values. Copies among them follow the first.
    points : array of shape (n, r)
        All rows, as distances see them.

    Returns
    -------
    nearest : array of shape (n,)
        Positions in `rows`.
    distances : array of shape (n,)

    Examples
    --------
    >>> values = np.array([[0.0], [9.0], [7.0]])
    >>> [each.tolist() for each in match_rows(values, np.array([0, 1]), values)]
    [[0, 1, 1], [0.0, 0.0, 2.0]]
    """
    nearest, distances = np.full(len(values), -1), np.zeros(len(values))
    nearest[rows] = first_copies(values[rows])
    rest = np.flatnonzero(nearest < 0)
    indices, squared = nearest_known(points[rows], points[rest])
    nearest[rest], distances[rest] = indices[:, 0], np.sqrt(squared[:, 0])
    return nearest, distances


def freeze(value: object) -> None:
    """Make an array read-only, or all those in a nest of tuples."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
    elif isinstance(value, tuple):
        for part in value:
            freeze(part)
