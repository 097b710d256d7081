"""The default method's scores under other rules, worked out by the method's own functions."""

from collections.abc import Collection

import numpy as np

from ...methods.auto.measures import MEASURES
from ...methods.auto.plain import plain_bonus
from ...methods.auto.scorecards import SCORECARDS
from ...methods.auto.search import Search
from ...methods.auto.steps import AutoRun

BONUS = "plain groups"
SWITCHES = (*MEASURES, BONUS)
_SEEN = 0.01  # a lead that shows in two decimals
_PURSUED = 15  # sets of switches of each size; enough to try every pair


def card_points(measures: np.ndarray, card: int) -> np.ndarray:
    """Return one card's base, and what each of a candidate's `measures` adds on it."""
    alone = SCORECARDS._replace(bases=SCORECARDS.bases[[card]], weights=SCORECARDS.weights[[card]])
    return alone.points(measures[None])[1][0]


def without(run: AutoRun, off: Collection[str]) -> Search:
    """Score the shortlist of all rows again, with some of the `SWITCHES` turned off."""
    search = run.search
    n_columns = run.points.shape[1]
    weights = np.where([name in off for name in MEASURES], 0, SCORECARDS.weights)
    cards, added = SCORECARDS._replace(weights=weights).points(search.measures)
    bonus = plain_bonus(search.candidates, search.measures, added.sum(axis=1), n_columns)
    if BONUS in off:
        bonus = np.zeros_like(bonus)
    points = np.column_stack([added, bonus])
    return search._replace(points=points, cards=np.take(SCORECARDS.names, cards))


def upsetting(run: AutoRun) -> list[str]:
    """Return a few switches without which another k is ahead, or none if none are found.

    Sets grow by one switch at a time, from those that cost the favourite most of its lead.
    """

    def lead(off: frozenset[str]) -> float:
        scores = without(run, off).scores_by_k
        return scores[run.search.k - 1] - np.delete(scores, run.search.k - 1).max()

    sets: list[frozenset[str]] = [frozenset()]
    for _ in SWITCHES:
        grown = dict.fromkeys(off | {name} for off in sets for name in SWITCHES if name not in off)
        sets = sorted(grown, key=lead)[:_PURSUED]
        if lead(sets[0]) < -_SEEN:
            return [name for name in SWITCHES if name in sets[0]]
    return []
