"""`Model`: labels new rows, whether it comes from a `Result` or from a file."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..options import check_k
from ..summaries.splitting import divided
from ..tables.schema import Schema
from .stage import Stage


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    schema: Schema
    stages: tuple[Stage, ...]  # of all rows, then of each cluster that was split
    k: int
    by_hand: bool
    verdict: str

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that new rows need."""
        return self.schema.columns

    @property
    def largest_k(self) -> int:
        return 1 + sum(len(stage.partitions) - 1 for stage in self.stages)

    def predict(self, values: Any, k: int | None = None) -> np.ndarray:
        """Label new rows like their nearest known row, after filling their gaps.

        A row that lacks half or more of its values gets -1.

        Parameters
        ----------
        values : anything that `find_k` takes
            Named columns are matched by name. Unnamed ones are either the columns that were
            used or all those of the original table, in their order. After a table of distances,
            each row holds its distances to that table's rows.
        k : int, optional
            Another number of clusters than the model's own.
        """
        k = check_k(self.k if k is None else k, self.largest_k)
        points, kept, _ = self._read(values)
        found, count = np.zeros(len(points), np.int64), 1
        for stage in self.stages:
            if (parts := min(k - count + 1, len(stage.partitions))) > 1:
                inside = stage.labels(points[found == stage.parent], parts)
                found, count = divided(found, stage.parent, inside, count), count + parts - 1
        labels = np.full(len(kept), -1)
        labels[kept] = found
        return labels

    def novel(self, values: Any) -> np.ndarray:
        """Mark the rows that are unlike any known row. They still get a label from `predict`.

        Such a row lies far from all known rows, has a value far beyond their range, or has a
        category that none of them had. `values` is as for `predict`.
        """
        points, kept, strange = self._read(values)
        novel = np.zeros(len(kept), bool)
        novel[kept] = self.stages[0].novel(points) | strange
        return novel

    def _read(self, values: Any) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        features, kept, strange = self.schema.read(values)
        return self.schema.geometry.transform(features), kept, strange

    def __repr__(self) -> str:
        return f"A model of these clusters: {self.verdict}"
