"""The Monte Carlo test of "one cloud". Data and references go through the same statistic."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from ...limits import MAX_SIMULATIONS
from ...objectives.scores import ss_within
from ..simulation import Simulator
from . import tuning
from .mixtures import Mixtures, kmeans_partitions, log_volume
from .preparation import Prepared
from .reference import Cloud, fit_cloud, principal_components
from .sampling import fair_sample
from .sequential import fewest_simulations, first_look, looks, sequential_test
from .valleys import build_hierarchy


class Test(NamedTuple):
    """One comparison with reference sets of the same size."""

    points: np.ndarray  # the rows that were compared, on their principal axes
    cloud: Cloud
    compact: bool  # whether compactness counted
    valleys: bool  # and whether they did
    observed: float  # the strongest evidence of any kind, in standard deviations
    simulated: np.ndarray  # the same for each reference set that was needed
    p_value: float  # allows for every size that might have been tried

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
    return asked or min(max(199, fewest_simulations(alpha / 10)), MAX_SIMULATIONS)


def run_test(
    prepared: Prepared, deepest: float, compact: bool, n_sim: int, alpha: float, simulate: Simulator
) -> Test:
    """Test a sample of the rows and, if that fails, the valleys of them all.

    `deepest` is the deepest valley in all rows. The two sizes share `alpha` by Bonferroni's rule.
    """
    n = len(prepared.scaled)
    compare = partial(_compare, prepared, alpha=alpha, simulate=simulate)
    if n <= tuning.TEST_ROWS:
        return compare(n, compact, 1, n_sim)
    test = compare(tuning.TEST_ROWS, compact, tuning.SAMPLE_ALPHA, n_sim)
    if test.p_value <= alpha or deepest < tuning.DEEP:
        return test
    whole = compare(n, compact=False, share=1 - tuning.SAMPLE_ALPHA, n_sim=0)  # as few as will do
    return min(test, whole, key=lambda each: each.p_value)


def _compare(
    prepared: Prepared,
    n: int,
    compact: bool,
    share: float,
    n_sim: int,
    alpha: float,
    simulate: Simulator,
) -> Test:
    """Compare `n` rows with references, at this `share` of `alpha`."""
    rows = fair_sample(prepared.preparation.project(prepared.scaled), n)
    widest = np.argsort(-prepared.scaled.var(axis=0).round(9), kind="stable")
    columns = np.sort(widest[: tuning.TEST_COLUMNS])
    scaled, components = prepared.scaled[np.ix_(rows, columns)], prepared.points.shape[1]
    points, _ = principal_components(scaled, components)
    cloud = fit_cloud(scaled, prepared.sources[columns], components)
    level = alpha * share
    stops = looks(max(n_sim, fewest_simulations(level)), level)

    def measured(valleys: bool) -> Iterator[np.ndarray]:
        yield measure(points, cloud, compact, valleys)
        task = partial(_measure_reference, cloud, compact, valleys)
        yield from simulate(task, stops[-1], stops=stops)

    # In many dimensions valleys are dear and seldom show, so the first look goes without them.
    valleys_first = not compact or components <= tuning.LOW_DIMENSIONS or stops[1] == stops[-1]
    evidence = None if valleys_first else first_look(measured(False), stops)
    if evidence is None:
        valleys = True
        evidence, p_value = sequential_test(measured(valleys), stops, level, valleys_first)
    else:
        valleys, p_value = False, 1 / len(evidence)
    p_value = min(round(p_value / share, 9), 1.0)
    return Test(points, cloud, compact, valleys, evidence[0], evidence[1:], p_value)


def measure(points: np.ndarray, cloud: Cloud, compact: bool, valleys: bool = True) -> np.ndarray:
    """Return the deepest valley, or 0 without `valleys`, and how `compact` a few clusters are.

    Compactness is minus the log of k-means' sum of squares for k = 2, 3, …, and of the volume of
    two clouds with one covariance (Wilks' lambda).
    """
    deepest = build_hierarchy(points).deepest if valleys else 0.0
    if not compact:
        return np.array([deepest])
    partitions = kmeans_partitions(points, tuning.TEST_K)
    most = min(tuning.TEST_K, len(cloud.quantiles) // 2)
    ks = np.minimum(np.arange(1, most), len(partitions) - 1)
    squares = [ss_within(points, labels) / len(points) for labels in partitions[ks]]
    evidence = np.append(deepest, -np.log(np.maximum(squares, 1e-300)))
    if len(cloud.spreads) == 1:  # a line has no volume to compare with
        return evidence
    (two,) = Mixtures(points).refit(partitions[:2][-1])
    return np.append(evidence, -log_volume(points, two))


def _measure_reference(
    cloud: Cloud, compact: bool, valleys: bool, rng: np.random.Generator
) -> np.ndarray:
    return measure(cloud.draw(rng), cloud, compact, valleys)
