"""The clusters against labels that the user already has.

References
----------
Hubert and Arabie (1985), Comparing partitions, Journal of Classification 2.
"""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd

from ..graph.neighbours import nearest_known
from ..objectives.scores import score_partitions
from ..options import MAX_K
from ..tables import Table
from ..tables.messages import no_such_column, quote
from .association import ALPHA, association, p_text
from .clustering import Clustering
from .flow import overlaps
from .matching import BY_POSITION, matched_labels
from .roles import repeat_note
from .variables import GLANCE_ROWS, MISSING, SparseVariable, Variable, categories
from .wording import counted, percent

_MOST_NUMERIC_LABELS = 20  # a column with more distinct numbers is a measurement
# Adjusted Rand indices. They are rules of thumb, so the verdict gives the index too.
_ALMOST_EXACT = 0.9  # only stray rows differ
_GOOD = 0.65  # the same groups, with other borders
_IN_PART = 0.3  # below it the index can miss a relation, so a test is run as well
_ABOVE_CHANCE = 0.05  # unrelated groupings score about 0
_AGREEMENT = {
    _ALMOST_EXACT: "agree almost exactly",
    _GOOD: "agree well",
    _IN_PART: "agree in part",
    _ABOVE_CHANCE: "agree a little",
    -np.inf: "agree no better than chance",
}
_CIRCULAR = (
    "But {} was itself used to make the clusters, so agreement proves nothing. For a fair "
    "comparison, give it the role “outcome”."
)
_TIGHTNESS = {-1: "tighter than", 0: "as tight as", 1: "looser than"}
_NEIGHBOURS = {-1: "fewer", 0: "as many", 1: "more"}


@dataclass(frozen=True, eq=False, repr=False)
class Agreement:
    """Rows that lack either a cluster or a label do not count."""

    result: Clustering
    name: str
    crosstab: pd.DataFrame  # a row for each cluster and a column for each label
    ari: float
    objectives: np.ndarray  # (connectivity, ss_within) of the user's partition
    caveat: str

    @classmethod
    def of(cls, result: Clustering, labels: Any) -> Self:
        name, cells, caveat = _read(result.data, labels)
        codes, levels = _groups(cells, name)
        codes = np.where(result.data.kept, codes, -1)
        if (codes < 0).all():
            raise ValueError(f"None of the clustered rows has a label in {quote(name)}.")
        counts = overlaps(result.labels, codes)
        crosstab = pd.DataFrame(counts, columns=levels[: counts.shape[1]].rename(name))
        crosstab = crosstab.loc[:, counts.any(axis=0)].rename_axis("cluster")
        return cls(
            result, name, crosstab, adjusted_rand(counts), objectives_of(result, codes), caveat
        )

    @property
    def verdict(self) -> str:
        """How well the two agree, and how the user's partition does on the two objectives."""
        counts = self.crosstab.to_numpy()
        result = self.result
        how = next(words for least, words in _AGREEMENT.items() if self.ari >= least)
        if self.ari < _IN_PART and (p_value := association(counts)) <= ALPHA:
            how = f"are different groupings, but related ({p_text(p_value)})"
        purity = percent(counts.max(axis=1).sum() / counts.sum())
        lacking = result.sizes.sum() - counts.sum()
        ours = objectives_of(result, result.labels)
        parted, spread = np.sign((ours - self.objectives).round(9)).astype(int)
        by_hand = " (chosen by hand)" if result.by_hand else ""
        text = (
            f"The {counted(result.k, 'cluster')}{by_hand} and the "
            f"{counted(counts.shape[1], 'group')} of {self.name} {how}: the adjusted Rand index "
            f"is {self.ari:.2f}, where 1 is a perfect match and 0 is chance. {purity} of the rows "
            f"have the commonest label of their cluster. The clusters are {_TIGHTNESS[spread]} "
            f"those groups, and part {_NEIGHBOURS[parted]} close neighbours."
        )
        if lacking:
            text += f" Left out {counted(lacking, 'row')} without a label."
        return f"{text} {self.caveat}".rstrip()

    def __repr__(self) -> str:
        return f"{self.verdict}\n{self.crosstab}"


def adjusted_rand(counts: np.ndarray) -> float:
    """Return the adjusted Rand index of a cross-table, with no need for the rows.

    >>> adjusted_rand(np.array([[0, 5], [3, 0]]))
    1.0
    """
    parts = counts, counts.sum(axis=0), counts.sum(axis=1), counts.sum()
    both, first, second, every = (int((n * (n - 1) // 2).sum()) for n in parts)
    room = (first + second) * every - 2 * first * second
    return 2 * (both * every - first * second) / room if room else 1.0


def objectives_of(result: Clustering, labels: np.ndarray) -> np.ndarray:
    """Score any labels of the rows like a candidate. A row without one follows its nearest."""
    run = result.run
    labels = labels[result.data.kept]
    by_point = labels[run.rows]
    if (lacking := by_point < 0).any():
        known = np.flatnonzero(labels >= 0)
        nearest = nearest_known(result.points(known), run.anchors[lacking]).indices[:, 0]
        by_point[lacking] = labels[known[nearest]]
    return score_partitions(run.points, run.neighbours, [by_point])[0]


def label_codes(variable: Variable) -> np.ndarray | None:
    """Number a column's groups, with -1 for a gap, if it has categories or few distinct numbers."""
    if isinstance(variable, SparseVariable):  # a word or a product, among thousands
        return None
    values = variable.values
    count = len(set(variable.levels) - {MISSING})
    if variable.levels:
        return np.where(values < count, values, -1) if count > 1 else None
    if len(pd.unique(values[:GLANCE_ROWS])) > _MOST_NUMERIC_LABELS + 1:  # one may be NaN
        return None
    codes, numbers = pd.factorize(values)
    return codes if 1 < len(numbers) <= _MOST_NUMERIC_LABELS else None


def closest_column(result: Clustering) -> str | None:
    """Name the left-out column of labels that agrees best with the clusters, if any does."""
    scores = {}
    dates = _dates(result.data)
    for variable in result.variables:
        if variable.used or variable.name in dates:
            continue
        if (codes := label_codes(variable)) is not None:
            scores[variable.name] = adjusted_rand(overlaps(result.labels, codes))
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _ABOVE_CHANCE and result.k > 1 else None


def _dates(table: Table) -> list[str]:
    return [field.name for field in table.fields if field.coding.kind == "date"]


def _read(table: Table, labels: Any) -> tuple[str, pd.Series, str]:
    """Return a name for the labels, one label for each row, and any doubt about them."""
    frame = table.dense
    if np.isscalar(labels):
        if (name := " ".join(str(labels).split())) not in table.names:
            raise no_such_column(labels, table.names)
        return name, (frame if name in frame else table.frame)[name], _caveat(table, name)
    if isinstance(labels, Clustering):
        matched, by_position = matched_labels(table, labels)
        return "the other result", matched, BY_POSITION if by_position else ""
    if np.shape(labels) != (len(frame),):
        raise ValueError(
            f"Expected a column's name or {len(frame):,} labels, one a row, not shape "
            f"{np.shape(labels)}."
        )
    name = getattr(labels, "name", None) or "your labels"
    cells = pd.Series(labels)
    same_rows = (
        cells.index.is_unique and frame.index.is_unique and cells.index.isin(frame.index).all()
    )
    if isinstance(labels, pd.Series) and same_rows:
        cells = cells.reindex(frame.index)
    return str(name), cells, _caveat(table, str(name))


def _caveat(table: Table, name: str) -> str:
    return _CIRCULAR.format(name) if name in table.columns else repeat_note(table, name)


def _groups(cells: pd.Series, name: str) -> tuple[np.ndarray, pd.Index]:
    """Number the labels, with -1 for none. Text is read as in any column of categories."""
    if cells.nunique() > MAX_K:
        raise ValueError(
            f"{quote(name)} has {cells.nunique():,} different values; labels may have {MAX_K}."
        )
    if pd.api.types.infer_dtype(cells) not in ("string", "mixed", "mixed-integer"):
        codes, values = pd.factorize(cells, sort=True)
        return codes, pd.Index(pd.Series(list(values)).convert_dtypes().tolist())
    codes, levels = categories(cells)
    named = pd.Index([level for level in levels if level != MISSING])
    return np.where(codes < len(named), codes, -1), named
