"""Each cluster in words, with a rule and its most typical rows."""

from html import escape
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..objectives.scores import centroids
from .clustering import Clustering
from .portraits import Portrait
from .rules import Rule, find_rules
from .wording import PLAIN_TEXT, counted, hand_note, listed, percent

_TYPICAL_ROWS = 3  # enough to show what varies, and they fit side by side on a phone
_ALONE = "all rows, so there is nothing to set them against"
NO_FACT = "no single column sets it apart"


class Description(NamedTuple):
    cluster: int
    size: int
    sentence: str
    rule: Rule
    typical: pd.DataFrame  # the user's rows that lie nearest to the cluster's centre
    typical_names: tuple[str, ...]  # what they are called
    typical_positions: np.ndarray
    name: str
    portrait: Portrait  # the facts of the sentence

    @property
    def rule_text(self) -> str:
        """The rule and how well it holds, or nothing if there is none."""
        rule = self.rule
        if not rule.conditions:
            return ""
        scores = f"precision {percent(rule.precision)}, recall {percent(rule.recall)}"
        caveat = "" if rule.held_out else "; too few rows to check it on others"
        return f"Rule: {rule} ({scores}{caveat})."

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
                "name": each.name,
                "held_out": each.rule.held_out,
            }
            for each in self
        ]
        return pd.DataFrame(rows).rename_axis("cluster")

    def __repr__(self) -> str:
        return "\n".join([self.heading, *map(repr, self)]).strip()

    def _repr_html_(self) -> str:
        items = (f"<p>{escape(d.sentence)}<br><small>{escape(d.details)}</small></p>" for d in self)
        heading = f"<p><strong>{escape(self.heading)}</strong></p>" if self.heading else ""
        return f'<div class="{PLAIN_TEXT}">{heading}{"".join(items)}</div>'


def describe(result: Clustering) -> Descriptions:
    data = result.data
    kept = np.flatnonzero(result.data.kept)
    central = typical_rows(result.points(), result.labels[kept], data.filled.sum(axis=1))
    positions = [kept[rows] for rows in central]
    typical = [data.rows(rows) for rows in positions]
    names = [tuple(data.row_names(rows)) for rows in positions]
    rules = find_rules(result.readable.values(), result.labels)
    columns = sentences(result), rules, typical, names, positions, result.names, result.portraits
    parts = zip(result.sizes.tolist(), *columns, strict=True)
    descriptions = Descriptions(Description(cluster, *each) for cluster, each in enumerate(parts))
    descriptions.heading = hand_note(result.k, result.by_hand)
    return descriptions


def sentences(result: Clustering) -> list[str]:
    """Give each cluster's size and what sets it apart, and its name once any was given."""
    texts = []
    total = result.sizes.sum()
    for cluster, (size, portrait) in enumerate(zip(result.sizes, result.portraits, strict=True)):
        name = f" “{result.names[cluster]}”" if result.own_names else ""
        head = f"Cluster {cluster}{name} ({counted(size, 'row')}, {percent(size / total)})"
        texts.append(head + (_account(portrait) if result.k > 1 else f": {_ALONE}."))
    return texts


def _account(portrait: Portrait) -> str:
    text = "" if portrait.told else f": {NO_FACT}"
    for view in portrait.told:
        text += f". {view.opening}" if view.rivals else ""
        text += f": {listed([fact.phrase for fact in view.facts])}"
    for fact in portrait.left_out[:1]:
        text += f". Among the columns left out, {fact.phrase}"
    return f"{text}."


def _nearest(distances: np.ndarray, gaps: np.ndarray) -> np.ndarray:
    """Return the positions of the few with the fewest gaps, and then the least distance."""
    candidates = np.arange(len(distances))
    complete = distances[gaps == 0]
    if len(complete) > _TYPICAL_ROWS:  # spare the sort all rows that cannot win, even in a tie
        last = np.partition(complete, _TYPICAL_ROWS)[_TYPICAL_ROWS]
        candidates = np.flatnonzero(distances <= 2 * last)
    digits, exponents = np.frexp(distances[candidates])
    rounded = np.ldexp(digits.round(7), exponents)  # so that near ties go by position
    return candidates[np.lexsort((rounded, gaps[candidates]))[:_TYPICAL_ROWS]]


def typical_rows(points: np.ndarray, labels: np.ndarray, gaps: np.ndarray) -> list[np.ndarray]:
    """Return the positions of each cluster's points nearest to its centre, complete ones first.

    >>> typical_rows(np.array([[0.0], [4], [5], [9], [6]]), np.zeros(5, int), np.zeros(5))
    [array([2, 1, 4])]
    """
    offsets = points - centroids(points, labels).take(labels, axis=0)
    distances = np.vecdot(offsets, offsets)
    members = (np.flatnonzero(labels == cluster) for cluster in range(labels.max() + 1))
    return [rows[_nearest(distances[rows], gaps[rows])] for rows in members]
