"""The Monte Carlo test of "one cloud". Data and references go through the same statistic."""

from collections.abc import Iterator
from functools import partial
from math import ceil, floor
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
from .valleys import build_hierarchy


class Test(NamedTuple):
    """One comparison with reference sets of the same size."""

    points: np.ndarray  # the rows that were compared, on their principal axes
    cloud: Cloud
    compact: bool  # whether compactness counted, besides valleys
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
    if asked is not None and asked < _fewest(alpha):
        raise ValueError(
            f"n_sim={asked} can never give a p-value as low as alpha={alpha}: "
            f"use at least {_fewest(alpha):,} simulations."
        )
    return asked or min(max(199, _fewest(alpha / 10)), MAX_SIMULATIONS)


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
    count = max(n_sim, _fewest(alpha * share))
    rows = fair_sample(prepared.preparation.project(prepared.scaled), n)
    widest = np.argsort(-prepared.scaled.var(axis=0).round(9), kind="stable")
    columns = np.sort(widest[: tuning.TEST_COLUMNS])
    scaled, components = prepared.scaled[np.ix_(rows, columns)], prepared.points.shape[1]
    points, _ = principal_components(scaled, components)
    cloud = fit_cloud(scaled, prepared.sources[columns], components)
    task = partial(_measure_reference, cloud, compact)
    simulations = simulate(task, count, stops=looks(count, alpha * share))
    evidence, p_value = sequential_test(
        measure(points, cloud, compact), simulations, count, alpha * share
    )
    return Test(
        points, cloud, compact, evidence[0], evidence[1:], min(round(p_value / share, 9), 1.0)
    )


def measure(points: np.ndarray, cloud: Cloud, compact: bool) -> np.ndarray:
    """Return the deepest valley and, if asked, how compact the points become in a few clusters.

    Compactness is minus the log of k-means' sum of squares for k = 2, 3, …, and of the volume of
    two clouds with one covariance (Wilks' lambda).
    """
    deepest = build_hierarchy(points).deepest
    if not compact:
        return np.array([deepest])
    partitions = kmeans_partitions(points, tuning.TEST_K)
    ks = np.minimum(
        np.arange(1, min(tuning.TEST_K, len(cloud.quantiles) // 2)), len(partitions) - 1
    )
    squares = [ss_within(points, labels) / len(points) for labels in partitions[ks]]
    evidence = np.append(deepest, -np.log(np.maximum(squares, 1e-300)))
    if len(cloud.spreads) == 1:  # a line has no volume to compare with
        return evidence
    (two,) = Mixtures(points).refit(partitions[:2][-1])
    return np.append(evidence, -log_volume(points, two))


def _measure_reference(cloud: Cloud, compact: bool, rng: np.random.Generator) -> np.ndarray:
    return measure(cloud.draw(rng), cloud, compact)


def sequential_test(
    observed: np.ndarray, simulations: Iterator[np.ndarray], most: int, alpha: float
) -> tuple[np.ndarray, float]:
    """Compare `observed` with up to `most` simulations, and stop once the outcome is plain.

    Returns the evidence in the data and then in each simulation, and the p-value. Data that is
    too far behind keeps "one cloud", which cannot raise the rate of false splits. Data that is
    ahead of all after enough simulations for alpha / 2 has passed; later p-values allow for that.

    References
    ----------
    Besag and Clifford (1991), Sequential Monte Carlo p-values, Biometrika 78(2).
    """
    fatal = floor(alpha * (most + 1) + 1e-9)  # this many as strong, and p exceeds alpha
    stops = looks(most, alpha)
    early = stops[1]
    measured = [observed]
    for done, value in enumerate(simulations, start=1):
        measured.append(value)
        if done in stops or len(observed) == 1:
            evidence = _strongest(np.array(measured))
            as_strong = int(np.count_nonzero(evidence[1:] >= evidence[0]))
            if as_strong >= fatal or (done == early and not as_strong):
                break
    # Data of a later rank would have passed early too, had all that beat it come late.
    missed_early = np.cumprod(1 - early / np.arange(done, early, -1))
    return evidence, float(as_strong + 1 + missed_early[as_strong:].sum()) / (done + 1)


def looks(most: int, alpha: float) -> list[int]:
    """Return the numbers of simulations after which the test may stop. It can pass from the second.

    >>> looks(199, 0.05)
    [19, 39, 79, 199]
    """
    return [*(min(_fewest(alpha / parts), most) for parts in (1, 2, 4)), most]


def _strongest(measured: np.ndarray) -> np.ndarray:
    """Return each set's largest z-score against all the other sets, so that none is special.

    A depth is in standard deviations already, and is never magnified.
    """
    centred, others = measured - measured.mean(axis=0), len(measured) - 1
    offsets = centred * len(measured) / others  # from the others' mean
    variances = (np.square(centred).sum(axis=0) - centred * offsets) / others
    variances[:, 0] = np.maximum(variances[:, 0], 1)
    return (offsets / np.sqrt(np.maximum(variances, 1e-12))).max(axis=1)


def _fewest(p_value: float) -> int:
    return ceil(1 / p_value - 1e-9) - 1
