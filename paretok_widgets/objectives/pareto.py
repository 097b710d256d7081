"""Pareto optimality, and the distance of a score from a cloud of simulated ones."""

import numpy as np

MIN_CLOUD = 3  # fewer points have no covariance worth the name


def pareto_mask(scores: np.ndarray) -> np.ndarray:
    """Mark the rows of `scores`, shape (k, objectives), that no other row dominates.

    >>> pareto_mask(np.array([[0, 9], [0, 5], [2, 4], [3, 4]])).tolist()
    [False, True, True, False]
    """
    ours, theirs = scores[:, None], scores[None]
    beaten = np.all(theirs <= ours, axis=2) & np.any(theirs < ours, axis=2)
    return np.count_nonzero(beaten, axis=1) == 0


def mahalanobis(score: np.ndarray, cloud: np.ndarray) -> float:
    """Return the distance from `score` to the mean of `cloud`, or NaN for too small a cloud.

    >>> round(mahalanobis(np.array([4.0, 0]), np.array([[-2.0, 0], [0, 0], [2, 0]])), 6)
    2.0
    """
    if len(cloud) < MIN_CLOUD:
        return np.nan
    offset = score - cloud.mean(axis=0)
    return float(np.sqrt(max(offset @ np.linalg.pinv(np.cov(cloud.T)) @ offset, 0.0)))
