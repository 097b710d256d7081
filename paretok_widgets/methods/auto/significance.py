"""The Monte Carlo test of "one cloud". Data and references go through the same statistic."""

from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from ... import tuning
from ...limits import MAX_SIMULATIONS
from ..simulation import Simulator
from .loosening import loosened
from .points import Prepared
from .rating import Rating, rate
from .reference import Cloud, fit_cloud
from .sampling import fair_sample
from .sequential import fewest_simulations, landslide_lead, looks, sequential_test

_FINER = 10  # times smaller than alpha: the p-value that the default number of references can give
_DECIMALS = 9  # so that a p-value which is meant to equal alpha does


class Test(NamedTuple):
    """One comparison with reference sets of the same size."""

    points: np.ndarray  # the rows that were compared, loosened and on their principal axes
    cloud: Cloud
    rating: Rating  # of the data
    simulated: np.ndarray  # the total of each reference set that was needed
    p_value: float  # allows for every size that might have been tried
    skipped: int  # further reference sets that a landslide spared, and that count as lower
    share: float  # of alpha that this size had

    @property
    def mixtures(self) -> bool:
        """Whether their borders were rated. Seen from one side, a curve's bend looks like one."""
        return not self.cloud.is_curve

    @property
    def observed(self) -> float:
        return self.rating.total

    @property
    def beats_all(self) -> bool:
        return bool(self.observed > self.simulated.max())


def simulation_count(asked: int | None, alpha: float) -> int:
    """Return `asked` if it can reach `alpha`; by default, enough for a p-value of alpha / 10.

    >>> simulation_count(None, 0.05), simulation_count(None, 0.01)
    (199, 999)
    """
    if asked is not None and asked < fewest_simulations(alpha):
        raise ValueError(
            f"n_sim={asked} can never give a p-value as low as alpha={alpha}: "
            f"use at least {fewest_simulations(alpha):,} simulations."
        )
    return asked or min(max(tuning.REFERENCES, fewest_simulations(alpha / _FINER)), MAX_SIMULATIONS)


def run_test(
    prepared: Prepared, n_sim: int, alpha: float, simulate: Simulator, like: Test | None = None
) -> Test:
    """Test whether the data has plainer gaps than a single cloud shows by chance.

    A sample of the rows is tested first. If it fails, although all rows together beat its
    references, then they are all tested. The two sizes share `alpha` by Bonferroni's rule.

    Parameters
    ----------
    prepared : Prepared
    n_sim : int
        The most reference sets to compare the sample with.
    alpha : float
        The share of single clouds that may pass.
    simulate : Simulator
    like : Test, optional
        A test of other rows of the same table. If both test a sample, its references are used
        first.

    Returns
    -------
    Test
        The comparison with the lower p-value. The data has groups if that is at most `alpha`.

    References
    ----------
    Barnard (1963), Discussion of Professor Bartlett's paper, Journal of the Royal Statistical
    Society B 25(2), which proposed Monte Carlo tests.
    """
    loose = loosened(prepared.scaled, prepared.sources, np.random.default_rng(0))
    points = prepared.scaling.project(loose)
    compare = partial(_compare, alpha=alpha, simulate=simulate)
    if len(points) <= tuning.TEST_ROWS:
        return compare(points, 1, n_sim)
    sample = points[fair_sample(points, tuning.TEST_ROWS)]
    test = compare(sample, tuning.SAMPLE_ALPHA, n_sim, like=like)
    if test.p_value <= alpha or _rated(points)[2].total <= test.simulated.max():
        return test
    whole = compare(points, 1 - tuning.SAMPLE_ALPHA, n_sim=0)  # as few as will do
    return min(test, whole, key=lambda each: each.p_value)


def _compare(
    points: np.ndarray,
    share: float,
    n_sim: int,
    alpha: float,
    simulate: Simulator,
    like: Test | None = None,
) -> Test:
    """Compare `points` with references, at this `share` of `alpha`."""
    turned, cloud, rating = _rated(points)
    level = alpha * share
    stops = looks(max(n_sim, fewest_simulations(level)), level)
    lead = landslide_lead(stops[1], len(points))
    pauses = [min(tuning.LANDSLIDE_SETS, stops[-1]), *stops]
    references = simulate(partial(_rate_reference, cloud), stops[-1], stops=pauses)
    if like and (like.share, like.cloud.is_curve) == (share, cloud.is_curve):
        references = islice(chain(like.simulated, references), stops[-1])
    simulated, p_value, skipped = sequential_test(rating.total, references, stops, level, lead)
    p_value = min(round(p_value / share, _DECIMALS), 1.0)
    return Test(turned, cloud, rating, simulated, p_value, skipped, share)


def _rated(points: np.ndarray) -> tuple[np.ndarray, Cloud, Rating]:
    turned, cloud = fit_cloud(points)
    return turned, cloud, rate(turned, mixtures=not cloud.is_curve)


def _rate_reference(cloud: Cloud, rng: np.random.Generator) -> float:
    return rate(cloud.draw(rng), mixtures=not cloud.is_curve).total
