"""The one rule beside the score: groups that are plainly apart are not merged.

The scorecards favour even sizes and a sharp elbow. So they would join a small group to its
neighbour, or two near groups beside a far one, although anyone can see the space between them.
"""

import numpy as np

from ... import tuning
from .candidates import Candidates
from .measures import MEASURES


def plain_bonus(
    candidates: Candidates, measures: np.ndarray, scores: np.ndarray, n_columns: int
) -> np.ndarray:
    """Return the points that put the finest candidate of plain groups ahead of all coarser ones.

    Groups are plain if they are round, far apart, and too large for that to be chance: the further
    apart, the fewer rows that takes.

    Parameters
    ----------
    candidates : Candidates
    measures : array of shape (c, measures)
    scores : array of shape (c,)
        Both are NaN off the shortlist.
    n_columns : int

    Returns
    -------
    array of shape (c,)
        0 for all candidates but one, at most.
    """
    by_name, bonus = dict(zip(MEASURES, measures.T, strict=True)), np.zeros(len(scores))
    fewest = max(tuning.PLAIN_ROWS, tuning.PLAIN_ROWS_PER_COLUMN * n_columns)
    needed = fewest * (tuning.PLAIN_SEPARATION / by_name["separation"]) ** 2
    are_apart = by_name["separation"] >= tuning.PLAIN_SEPARATION
    are_round = by_name["roundness"] >= tuning.PLAIN_ROUNDNESS
    plain = [
        each
        for each in np.flatnonzero(are_apart & are_round)
        if np.bincount(candidates.labels[each]).min() >= needed[each]
    ]
    if plain:
        finest = max(plain, key=lambda each: (candidates.ks[each], scores[each]))
        coarser = scores[candidates.shortlisted & (candidates.ks < candidates.ks[finest])]
        bonus[finest] = max(coarser.max(initial=-np.inf) + tuning.PLAIN_LEAD - scores[finest], 0)
    return bonus
