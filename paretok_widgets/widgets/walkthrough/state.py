"""The Walkthrough's state, in which the partition on show may be the reader's own."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from traitlets import Int

from ...graph.partitions import carry_labels
from ...result import Result
from ..state import State
from .hand_cuts import HandCuts
from .scenes import CourseScene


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
        self._cuts = HandCuts(np.empty(0))  # that made `own`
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
        showed_own = self.shows_own
        self.shows_own = False
        super().choose(k)
        self._edits += showed_own

    def show_own(self, wanted: bool) -> None:
        self.shows_own = wanted
        self._edits += 1

    def toggle(self, edge: int) -> None:
        """Cut or restore one of the drawn edges, in the partition on show."""
        run = self.scene.run
        tree = self.scene.tree
        before = self.partition.labels
        cuts = self._cuts if self.shows_own else HandCuts(before)
        self._cuts = cuts.toggled(run.tree.edges, tree.edges[edge], tree.shown[tree.ends[edge]])
        numbers = pd.factorize(self._cuts.labels[run.nearest[run.rows]])[0]  # copies stay together
        labels = np.unique(carry_labels(before, numbers), return_inverse=True)[1]
        self.own = self._scored(labels)
        self.shows_own = True
        self.lost_own = False
        self._edits += 1

    def is_the_methods(self, labels: np.ndarray) -> bool:
        """Tell whether the method has the same partition for that k."""
        partitions = self.scene.run.partitions
        k = labels.max() + 1
        return bool(k <= len(partitions)) and _are_same(labels, partitions[k - 1])

    def _scored(self, labels: np.ndarray) -> Partition:
        k = int(labels.max()) + 1
        if self.is_the_methods(labels):
            labels = self.scene.run.partitions[k - 1]  # for its colours
        ours = self.scene.score(labels)
        offered = self.scene.run.offered
        equal = offered[np.isclose(offered, ours, rtol=1e-12, atol=0).all(axis=1)]
        # The order of a sum must not let a partition dominate itself.
        return Partition(k, labels, equal[0] if len(equal) else ours, True)

    def subscribe(self, callback: Callable[[], Any]) -> None:
        def notice(_: Any) -> None:
            with self._reporting():
                callback()

        super().subscribe(callback)
        self.observe(notice, "_edits")

    def _rescore(self) -> None:
        before = self._scored_on
        self._scored_on = self.scene
        if before is self.scene:
            return
        self.lost_own = False
        if not (self.own and before):
            return
        old = before.run
        new = self.scene.run
        if np.array_equal(old.rows[old.tree.edges], new.rows[new.tree.edges]):
            self.own = self._scored(self.own.labels)
        else:
            self.own = None
            self.shows_own = False
            self.lost_own = True


def _are_same(labels: np.ndarray, others: np.ndarray) -> bool:
    return np.array_equal(pd.factorize(labels)[0], pd.factorize(others)[0])
