"""Each cluster in words, with a rule and its most typical rows."""

from html import escape
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..objectives.scores import centroids
from .clustering import Clustering
from .contrasts import Contrasts
from .rules import Rule, find_rules
from .variables import MISSING
from .wording import PLAIN_TEXT, counted, hand_note, listed, named, percent

_MOST_TRAITS, _MOST_LEFT_OUT, _TYPICAL_ROWS = 3, 1, 3
_AVERAGE = "near the average in every column used"


class Description(NamedTuple):
    cluster: int
    size: int
    sentence: str
    rule: Rule
    typical: pd.DataFrame  # the user's rows that lie nearest to the cluster's centre
    typical_names: tuple[str, ...]  # what they are called

    @property
    def rule_text(self) -> str:
        """The rule and how well it holds, or nothing if there is none."""
        rule = self.rule
        if not rule.conditions:
            return ""
        if np.isnan(rule.recall):
            return f"Rule: {rule} (too few rows to check it)."
        return f"Rule: {rule} (precision {percent(rule.precision)}, recall {percent(rule.recall)})."

    @property
    def details(self) -> str:
        return f"{self.rule_text} Typical rows: {listed(self.typical_names)}.".strip()

    def __repr__(self) -> str:
        return f"{self.sentence}\n  {self.details}"


class Descriptions(tuple[Description, ...]):
    """One `Description` for each cluster, by label. It prints as text."""

    heading: str = ""

    def to_frame(self) -> pd.DataFrame:
        rows: list[dict[str, Any]] = [
            {
                "size": each.size,
                "sentence": each.sentence,
                "rule": str(each.rule),
                "precision": each.rule.precision,
                "recall": each.rule.recall,
                "typical": list(each.typical.index),
                "typical_names": list(each.typical_names),
            }
            for each in self
        ]
        return pd.DataFrame(rows).rename_axis("cluster")

    def __repr__(self) -> str:
        return "\n".join([self.heading, *map(repr, self)]).strip()

    def _repr_html_(self) -> str:
        items = (f"<p>{escape(d.sentence)}<br><small>{escape(d.details)}</small></p>" for d in self)
        heading = f"<p><strong>{escape(self.heading)}</strong></p>" * bool(self.heading)
        return f'<div class="{PLAIN_TEXT}">{heading}{"".join(items)}</div>'


def describe(result: Clustering) -> Descriptions:
    data, kept = result.data, np.flatnonzero(result.data.kept)
    central = typical_rows(result.points(), result.labels[kept], data.filled.sum(axis=1))
    typical = [data.rows(kept[rows]) for rows in central]
    names = [tuple(data.row_names(kept[rows])) for rows in central]
    rules = find_rules(result.variables, result.labels)
    parts = zip(
        result.sizes.tolist(), sentences(result.contrasts), rules, typical, names, strict=True
    )
    descriptions = Descriptions(Description(cluster, *each) for cluster, each in enumerate(parts))
    descriptions.heading = hand_note(result.k, result.by_hand)
    return descriptions


def sentences(contrasts: Contrasts) -> list[str]:
    """Give each cluster's size and what sets it apart."""
    texts, total = [], contrasts.sizes.sum()
    for cluster, (main, also) in enumerate(portraits(contrasts)):
        size = contrasts.sizes[cluster]
        text = (
            f"Cluster {cluster} ({counted(size, 'row')}, {percent(size / total)}): {listed(main)}."
        )
        texts.append(f"{text} Among the columns left out, {listed(also)}." if also else text)
    return texts


def portraits(contrasts: Contrasts) -> list[tuple[list[str], list[str]]]:
    """Phrase what sets each cluster apart: in the columns used, and in the others."""
    clusters = range(len(contrasts.sizes))
    if len(clusters) == 1:
        return [(["all rows, so there is nothing to set them against"], [])]
    used, left_out = contrasts.marks(True, clusters), contrasts.marks(False, clusters)
    return [
        (
            [_phrase(contrasts, i, c) for i in used[c][:_MOST_TRAITS]] or [_AVERAGE],
            [_phrase(contrasts, i, c) for i in left_out[c][:_MOST_LEFT_OUT]],
        )
        for c in clusters
    ]


def _phrase(contrasts: Contrasts, trait: int, cluster: int) -> str:
    column, level, _ = contrasts.traits[trait]
    own, overall = contrasts.text(trait, cluster), contrasts.text(trait)
    if level is None:
        side = "high" if contrasts.effects[trait, cluster] > 0 else "low"
        return f"{side} {named(column)} ({own} against {overall} overall)"
    value = "missing" if level == MISSING else level
    return f"{named(column)} is {value} for {own} ({overall} overall)"


def typical_rows(points: np.ndarray, labels: np.ndarray, gaps: np.ndarray) -> list[np.ndarray]:
    """Return the positions of each cluster's points nearest to its centre, complete ones first.

    >>> typical_rows(np.array([[0.0], [4], [5], [9], [6]]), np.zeros(5, int), np.zeros(5))
    [array([2, 1, 4])]
    """
    distances = np.square(points - centroids(points, labels)[labels]).sum(axis=1)
    digits, exponents = np.frexp(distances)
    rounded = np.ldexp(digits.round(7), exponents)  # so that near ties go by position
    order = np.lexsort((rounded, gaps, labels))
    return [rows[:_TYPICAL_ROWS] for rows in np.split(order, np.bincount(labels).cumsum()[:-1])]
