"""A partition that is edited edge by edge, so that cutting and restoring undo each other."""

from typing import NamedTuple

import numpy as np

from ...graph.cuts import observed_components


class HandCuts(NamedTuple):
    """Pieces, some of them joined. A cluster that does not follow the tree is one piece too.

    >>> chain = np.array([[0, 1], [1, 2], [2, 3]])
    >>> joined = HandCuts(np.array([0, 1, 0, 1])).toggled(chain, 0, chain[0])
    >>> joined.labels.tolist(), joined.toggled(chain, 0, chain[0]).labels.tolist()
    ([0, 0, 0, 0], [0, 1, 0, 1])
    """

    pieces: np.ndarray  # a label for each point
    joins: tuple[np.ndarray, ...] = ()  # the two ends of each restored edge, oldest first

    @property
    def labels(self) -> np.ndarray:
        labels = self.pieces
        for ends in self.joins:
            first, second = labels[ends]
            labels = np.where(labels == second, first, labels)
        return labels

    def toggled(self, edges: np.ndarray, edge: int, ends: np.ndarray) -> HandCuts:
        """Join the clusters of two points, or part them. The tree's `edge` lies between them."""
        if self._parts(ends):
            return self._replace(joins=(*self.joins, ends))
        for i in reversed(range(len(self.joins))):
            undone = self._replace(joins=self.joins[:i] + self.joins[i + 1 :])
            if undone._parts(ends):
                return undone
        sides = observed_components(edges, [edge])
        leaving = (self.pieces == self.pieces[ends[0]]) & (sides == sides[ends[0]])
        return self._replace(pieces=np.where(leaving, self.pieces.max() + 1, self.pieces))

    def _parts(self, ends: np.ndarray) -> bool:
        first, second = self.labels[ends]
        return bool(first != second)
