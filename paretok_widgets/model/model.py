"""`Model`: labels new rows, whether it comes from a `Result` or from a file."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..options import check_k
from ..summaries.splitting import divided
from ..tables.schema import Schema
from .stage import Match, Stage


class _Rows(NamedTuple):
    """New rows, read and matched. All but `kept` covers only those that can be labelled."""

    kept: np.ndarray
    points: np.ndarray
    strange: np.ndarray
    match: Match  # in the first stage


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
        k = self._check(k)
        return self._labels(self._read(values), k)

    def novel(self, values: Any) -> np.ndarray:
        """Mark the rows that are unlike any known row. They still get a label from `predict`.

        Such a row lies far from all known rows, has a value far beyond their range, or has a
        category that none of them had. `values` is as for `predict`.
        """
        return self._novel(self._read(values))

    def predict_with_novel(
        self, values: Any, k: int | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return what `predict` and `novel` do, reading and matching the rows only once."""
        k, rows = self._check(k), self._read(values)
        return self._labels(rows, k), self._novel(rows)

    def _check(self, k: int | None) -> int:
        return check_k(self.k if k is None else k, self.largest_k)

    def _read(self, values: Any) -> _Rows:
        features, kept, strange = self.schema.read(values)
        points = self.schema.geometry.transform(features)
        return _Rows(kept, points, strange, self.stages[0].match(points))

    def _labels(self, rows: _Rows, k: int) -> np.ndarray:
        first, *splits = self.stages
        count = min(k, len(first.partitions))
        found = first.labels(rows.match, count)
        for stage in splits:
            if (parts := min(k - count + 1, len(stage.partitions))) > 1:
                inside = stage.labels(stage.match(rows.points[found == stage.parent]), parts)
                found = divided(found, stage.parent, inside, count)
                count += parts - 1
        labels = np.full(len(rows.kept), -1)
        labels[rows.kept] = found
        return labels

    def _novel(self, rows: _Rows) -> np.ndarray:
        novel = np.zeros(len(rows.kept), bool)
        novel[rows.kept] = self.stages[0].novel(rows.match) | rows.strange
        return novel

    def __repr__(self) -> str:
        return f"A model of these clusters: {self.verdict}"
