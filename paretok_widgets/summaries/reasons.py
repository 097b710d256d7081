"""Why the default method prefers one k to another: the parts of their scores, side by side."""

from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from ..methods.auto.measures import MEASURES
from ..methods.auto.steps import AutoRun
from ..methods.run import Run
from ..options import check_k
from .clustering import Clustering
from .wording import listed, percent

PARTS = {
    "base": "what its scorecard starts from",
    **{name: each.meaning for name, each in MEASURES.items()},
    "plain groups": "a bonus that keeps round groups which are plainly apart from being merged",
}
_MOST_MEASURES_NAMED = 2  # on each side, to keep to one sentence; the chart has all


class Reasons(NamedTuple):
    """The best candidates of two k in the search of all rows. Arrays have a row for each."""

    ks: tuple[int, int]
    kinds: np.ndarray
    cards: np.ndarray
    measures: np.ndarray  # (2, measures)
    points: np.ndarray  # (2, parts) a row's sum is the score
    shares: np.ndarray  # of the vote, in which the resamples have their say too

    @classmethod
    def of(cls, result: Clustering, k: int | None = None, rival: int | None = None) -> Self:
        """By default, set the result's `best_k` against the other k with the largest share."""
        run = _scored(result.run)
        ranked = _ranked(run)
        if len(ranked) < 2:
            raise ValueError("Fewer than two k were scored, so there is nothing to compare.")
        if k is None:
            k = result.whole.best_k if result.whole.best_k in ranked else ranked[0]
        ks = (k, next(other for other in ranked if other != k) if rival is None else rival)
        for each in ks:
            if check_k(each, len(run.partitions)) not in ranked:
                why = "the test decides on it" if each == 1 else "no candidate was shortlisted"
                raise ValueError(f"k = {each} has no score: {why}.")
        found = run.search
        places = run.search.best[np.array(ks, int) - 2]
        columns = found.candidates.kinds, found.cards, found.measures, found.points
        kinds, cards, measures, points = (column[places] for column in columns)
        return cls(ks, kinds, cards, measures, points, run.scores[np.array(ks, int) - 1])

    @property
    def leads(self) -> pd.Series:
        """What each part gives the first k beyond the second."""
        return pd.Series(self.points[0] - self.points[1], [*PARTS])

    def to_frame(self) -> pd.DataFrame:
        columns = {}
        for k, measures, points in zip(self.ks, self.measures, self.points, strict=True):
            columns[f"value at {k}"] = np.r_[np.nan, measures, np.nan]
            columns[f"points at {k}"] = points
        columns |= {"lead": self.leads.to_numpy(), "meaning": [*PARTS.values()]}
        return pd.DataFrame(columns, index=pd.Index([*PARTS], name="measure"))

    @property
    def sentence(self) -> str:
        k, rival = self.ks
        lead = self.leads.sum()
        ahead, behind = (k, rival) if lead >= 0 else (rival, k)
        leads = self.leads if lead >= 0 else -self.leads
        text = f"On all rows, k = {ahead} scores {abs(lead):.1f} points more than k = {behind}"
        if chief := _chief(leads):
            text += f", most of all for {chief}"
        if against := _chief(-leads):
            text += f"; k = {behind} gets more for {against}"
        if self.cards[0] != self.cards[1]:
            text += (
                f". The two are scored on different cards, “{self.cards[0]}” and "
                f"“{self.cards[1]}”, so the same measure can count differently for each"
            )
        turned = (self.shares[0] >= self.shares[1]) != (lead >= 0)
        vote = "The resamples turn this round: the vote" if turned else "The vote"
        return (
            f"{text}. {vote} gives {percent(self.shares[0])} to {k} and "
            f"{percent(self.shares[1])} to {rival}."
        )


def has_reasons(result: Clustering) -> bool:
    return isinstance(result.run, AutoRun) and len(_ranked(result.run)) > 1


def standing(result: Clustering) -> str:
    """Say where the clusters on show lie with respect to the Pareto front."""
    run = result.run
    k = result.k
    if k == 1:
        return ""
    if run.pareto[run.ks == k].all():
        return f"The grouping into {k} is on the front."
    return f"The grouping into {k} is off the front: another is at least as good on both counts."


def all_candidates(run: Run) -> pd.DataFrame:
    """List the candidates by k, the best of each first."""
    found = _scored(run).search
    each = found.candidates
    columns = {
        "k": each.ks,
        "kind": each.kinds,
        "connectivity": each.objectives[:, 0],
        "ss_within": each.objectives[:, 1],
        "pareto": each.pareto,
        "shortlisted": each.shortlisted,
        **dict(zip(MEASURES, found.measures.T, strict=True)),
        "scorecard": found.cards,
        "plain groups": found.points[:, -1],
        "points": found.points.sum(axis=1),
    }
    frame = pd.DataFrame(columns)
    order = ["k", "points", "ss_within"]
    return frame.sort_values(order, ascending=[True, False, True], ignore_index=True)


def _scored(run: Run) -> AutoRun:
    if not isinstance(run, AutoRun):
        raise ValueError("The thesis method has no scorecards. Its evidence is in result.table.")
    return run


def _ranked(run: AutoRun) -> list[int]:
    """Return the k that have a score, by their share of the vote."""
    order = np.argsort(-run.scores, kind="stable")
    return (order[np.isfinite(run.search.scores_by_k[order])] + 1).tolist()


def _chief(leads: pd.Series) -> str:
    names = [*leads[leads.round(1) > 0].nlargest(_MOST_MEASURES_NAMED).index]
    names = ["its scorecard" if name == "base" else name for name in names]
    return listed(names) if names else ""
