"""The Walkthrough's state, in which the partition on show may be the reader's own."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from traitlets import Int

from ...graph.partitions import carry_labels
from ...result import Result
from ..state import State
from .scenes import CourseScene
from .what_if import cut_or_restore


class Partition(NamedTuple):
    k: int
    labels: np.ndarray  # of the analysed points
    objectives: np.ndarray  # connectivity and sum of squares
    own: bool  # made by the reader


class CourseState(State):
    """The reader's cuts outlast a run that keeps the tree. Choosing a k only sets them aside."""

    _edits = Int(0)

    def __init__(self, prepare: Callable[[Result], CourseScene]) -> None:
        super().__init__(prepare)
        self.own: Partition | None = None
        self.shows_own = False
        self.lost_own = False  # with the last run
        self._scored_on: CourseScene | None = None
        super().subscribe(self._rescore)

    @property
    def partition(self) -> Partition:
        if self.own and self.shows_own:
            return self.own
        k = self.k
        return Partition(k, self.scene.run.partitions[k - 1], self.scene.objectives[k - 1], False)

    def choose(self, k: int) -> None:
        showed_own, self.shows_own = self.shows_own, False
        super().choose(k)
        self._edits += showed_own

    def show_own(self, wanted: bool) -> None:
        self.shows_own = wanted
        self._edits += 1

    def toggle(self, edge: int) -> None:
        """Cut or restore one of the drawn edges, in the partition on show."""
        run, tree, before = self.scene.run, self.scene.tree, self.partition.labels
        ends = tree.shown[tree.ends[edge]]
        labels = cut_or_restore(before, run.tree.edges, tree.edges[edge], ends)
        numbers, clusters = pd.factorize(labels[run.nearest[run.rows]])  # copies stay together
        labels, k, self.lost_own = carry_labels(before, numbers), len(clusters), False
        labels = np.unique(labels, return_inverse=True)[1]
        if k <= len(run.partitions) and _are_same(labels, run.partitions[k - 1]):
            self.own, self.shows_own, self.k = None, False, k
        else:
            self.own, self.shows_own = Partition(k, labels, self.scene.score(labels), True), True
        self._edits += 1

    def subscribe(self, callback: Callable[[], Any]) -> None:
        def notice(_: Any) -> None:
            with self._reporting():
                callback()

        super().subscribe(callback)
        self.observe(notice, "_edits")

    def _rescore(self) -> None:
        before, self._scored_on = self._scored_on, self.scene
        if before is self.scene:
            return
        self.lost_own = False
        if not (self.own and before):
            return
        old, new = before.run, self.scene.run
        if np.array_equal(old.rows[old.tree.edges], new.rows[new.tree.edges]):
            self.own = self.own._replace(objectives=self.scene.score(self.own.labels))
        else:
            self.own, self.shows_own, self.lost_own = None, False, True


def _are_same(labels: np.ndarray, others: np.ndarray) -> bool:
    return np.array_equal(pd.factorize(labels)[0], pd.factorize(others)[0])
