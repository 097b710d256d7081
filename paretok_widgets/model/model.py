"""`Model`: labels new rows, whether it comes from a `Result` or from a file."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..options import check_k
from ..summaries.edits import divided, merged
from ..summaries.wording import name_mark
from ..tables.cells import Cells
from ..tables.export import labelled_cells
from ..tables.messages import Omission
from ..tables.problems import Problems
from ..tables.records import new_cells
from ..tables.schema import Schema
from ..tables.text_column import Numerals
from .stage import Match, Stage


class Labelling(NamedTuple):
    """What a model makes of new rows."""

    cells: Cells
    labels: np.ndarray
    novel: np.ndarray
    problems: Problems
    names: tuple[str, ...]  # of the clusters, if the user gave any at this k
    numerals: dict[int, Numerals | None]  # of the columns used, by position, if they were text

    @property
    def sentences(self) -> np.ndarray:
        """What was wrong with each row, or nothing."""
        return self.problems.sentences(self.labels >= 0)


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    schema: Schema
    stages: tuple[Stage, ...]  # of all rows, then of each cluster that was split
    k: int
    by_hand: bool
    verdict: str
    names: tuple[str, ...]  # by label, if the user gave any

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that new rows need."""
        return self.schema.columns

    @property
    def largest_k(self) -> int:
        return _count(self.stages[:-1]) + len(self.stages[-1].partitions) - 1

    def predict(self, values: Any, k: int | None = None) -> np.ndarray:
        """Label new rows like their nearest known row, after filling their gaps.

        A row that lacks half or more of its values gets -1.

        Parameters
        ----------
        values : anything that `find_k` takes
            One record may also be a dict or a Series. Named columns are matched by name.
            Unnamed ones are either the columns that were
            used or all those of the original table, in their order. After a table of distances,
            each row holds its distances to that table's rows.
        k : int, optional
            Another number of clusters than the model's own.
        """
        return _heeded(self.label(values, k, novelty=False)).labels

    def novel(self, values: Any) -> np.ndarray:
        """Mark the rows that are unlike any known row. They still get a label from `predict`.

        Such a row lies far from all known rows, has a value far beyond their range, or has a
        category that none of them had. `values` is as for `predict`.
        """
        return _heeded(self.label(values)).novel

    def predict_with_novel(
        self, values: Any, k: int | None = None
    ) -> tuple[np.ndarray, np.ndarray]:
        """Return what `predict` and `novel` do, reading and matching the rows only once."""
        found = _heeded(self.label(values, k))
        return found.labels, found.novel

    def apply(
        self,
        values: Any,
        k: int | None = None,
        *,
        sheet: str | int | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
    ) -> pd.DataFrame:
        """Return the new rows, each with its `cluster`, whether it is `novel`, and any `problem`.

        A `problem` says which cells were blank, mistyped or impossible, and is empty if none was.
        `values` and `k` are as for `predict`, and the other keywords as for `read_table`.
        """
        found = _heeded(self.label(values, k, sheet, decimal, encoding))
        added = {"cluster": found.labels, **name_mark(found.labels, found.names)}
        added |= {"novel": found.novel, "problem": found.sentences}
        return labelled_cells(found.cells, found.numerals, added)

    def label(
        self,
        values: Any,
        k: int | None = None,
        sheet: str | int | None = None,
        decimal: str | None = None,
        encoding: str | None = None,
        *,
        novelty: bool = True,
    ) -> Labelling:
        """Read new rows and match them to the known ones, a part at a time.

        Without `novelty`, their distances are not checked, so `novel` is incomplete.
        """
        k = check_k(self.k if k is None else k, self.largest_k)
        cells = new_cells(values, self.columns, sheet, decimal, encoding)
        numerals, problems, parts = self.schema.read(cells)
        labels = np.full(len(cells.frame), -1)
        novel = problems.strange.copy()
        for rows, coordinates, strange in parts:
            match = self.stages[0].match(coordinates)
            labels[rows] = _labels(self.stages, coordinates, match, k)
            if novelty:
                novel[rows] |= self.stages[0].novel(coordinates, match) | strange
        names = self.names if k == self.k else ()
        marks = {position: each.mark for position, each in numerals.items() if each}
        cells = replace(
            cells, marks=marks
        )  # so that an export holds the numbers that were labelled
        return Labelling(cells, labels, novel, problems, names, numerals)

    def __repr__(self) -> str:
        return f"A model of these clusters: {self.verdict}"


def _heeded(found: Labelling) -> Labelling:
    """Warn of lines that a file's reader skipped, as no label stands for them."""
    for note in found.cells.notes:
        if isinstance(note, Omission):
            warnings.warn(note, stacklevel=3)
    return found


def _count(stages: Sequence[Stage]) -> int:
    """Return the number of clusters that these stages leave."""
    added = (stage.parts - 1 - sum(len(each) - 1 for each in stage.merges) for stage in stages)
    return 1 + sum(added)


def _labels(stages: Sequence[Stage], coordinates: np.ndarray, match: Match, k: int) -> np.ndarray:
    """Label rows as `Clustering.labels_at` does: the last edit that leads to `k` clusters holds."""
    *earlier, stage = stages
    before = _count(earlier)
    if stage.merges:
        unmerged = stage._replace(merges=stage.merges[:-1])
        count = _count([*earlier, unmerged])
        if k != count - len(stage.merges[-1]) + 1:
            return _labels([*earlier, unmerged], coordinates, match, k)
        return merged(
            _labels([*earlier, unmerged], coordinates, match, count), stage.merges[-1], count
        )
    if not earlier:
        return stage.labels(match, k)
    found = _labels(earlier, coordinates, match, min(k, before))
    if k <= before:
        return found
    inside = stage.labels(stage.match(coordinates[found == stage.parent]), k - before + 1)
    return divided(found, stage.parent, inside, before)
