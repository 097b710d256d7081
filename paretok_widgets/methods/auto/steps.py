"""The default method, step by step. docs/method.md describes it."""

from dataclasses import dataclass

import numpy as np

from ...graph.neighbours import find_neighbours
from ...objectives.pareto import pareto_mask
from ...objectives.scores import score_partitions
from ...options import MAX_K, Options
from ..run import Run
from ..simulation import Simulator
from . import tuning
from .gathering import gather
from .outliers import outlier_fences
from .preparation import Preparation, Prepared
from .resampling import Votes, count_votes, resampled_merits
from .segments import Rows, best_partitions
from .selection import Search
from .sequential import looks
from .significance import Test, run_test, simulation_count
from .valleys import FAINT

_OTHER_STEPS = 5  # that progress counts in a small table, besides simulations


@dataclass(frozen=True, eq=False, repr=False)
class AutoRun(Run):
    space: Preparation
    n_odd: int  # rows that were set aside
    n_rare: int  # rows of small, far groups that were added to a sample
    search: Search
    test: Test
    votes: Votes  # empty if the test kept "one cloud"
    separated: bool  # rather than overlapping

    def more_columns(self) -> dict[str, np.ndarray]:
        depths = np.r_[np.nan, self.search.hierarchy.depths, np.full(len(self.ks), np.nan)]
        return {"valley": depths[: len(self.ks)]}


def run_auto(
    values: np.ndarray, sources: np.ndarray, options: Options, simulate: Simulator
) -> AutoRun:
    """Choose k, or 1 if a single cloud shaped like the data looks as clustered.

    Parameters
    ----------
    values : array of shape (n, d)
    sources : array of shape (d,)
        The input column behind each column. The indicators of a category share theirs.
    """
    n_sim, min_size = simulation_count(options.n_sim, options.alpha), options.min_size or 1
    share = min_size / len(values) if min_size > 1 else 0
    simulate.expect(_OTHER_STEPS + looks(n_sim, options.alpha)[1] + tuning.RESAMPLES[1])

    # 1. Prepare the table.
    table = gather(values, sources, options.scale, simulate.step)
    prepared, points = table.prepared, table.prepared.points

    # 2 to 4. Cut the tree at its valleys, fit round groups, and score both kinds of candidate.
    found, k_max = _widening_search(prepared, options, share, simulate)

    # 5. Test against one cloud.
    compact = _shows_groups(found, points)
    test = run_test(prepared, found.hierarchy.deepest, compact, n_sim, options.alpha, simulate)
    clustered = test.p_value <= options.alpha and found.k > 1

    # 6. Repeat steps 1 to 4 on resamples, and take the Pareto-optimal k with the most votes.
    merits = resampled_merits(found, table, k_max, share, simulate) if clustered else []
    voted = count_votes(merits, np.ones(k_max, bool), found.settles_k).k
    simulate.step()

    counts = np.bincount(table.nearest, minlength=len(points))
    followers = Rows(table.anchors, table.nearest[table.rows], counts, min_size)
    neighbours = found.hierarchy.neighbours
    if options.n_neighbors:
        neighbours = find_neighbours(points, options.n_neighbors).indices
    partitions = best_partitions(found, voted, followers, neighbours, k_max)
    objectives = score_partitions(points, neighbours, partitions)
    pareto = pareto_mask(objectives)
    votes = count_votes(merits, pareto, found.settles_k)
    simulate.finish()

    labels, radius = partitions[votes.k - 1].astype(np.int64), found.hierarchy.links.radius
    return AutoRun(
        rows=table.rows,
        space=prepared.preparation,
        points=points,
        anchors=table.anchors,
        nearest=table.nearest,
        distances=table.distances,
        neighbours=neighbours,
        tree=found.hierarchy.tree,
        partitions=partitions,
        ks=np.arange(1, len(partitions) + 1),
        objectives=objectives,
        pareto=pareto,
        scores=votes.shares,
        k=votes.k,
        alternatives=votes.alternatives,
        p_value=test.p_value,
        clear=votes.unanimous and test.beats_all,
        at_edge=votes.k == k_max,
        radius=radius,
        fence=outlier_fences(radius, labels),
        n_odd=prepared.n_odd,
        n_rare=table.n_rare,
        search=found,
        test=test,
        votes=votes,
        separated=votes.k > 1 and _is_separated(found, labels),
    )


def _widening_search(
    prepared: Prepared, options: Options, share: float, simulate: Simulator
) -> tuple[Search, int]:
    """Search up to `k_max` or, without one, until the answer is not near the edge."""
    k_max = options.reach(tuning.K_MAX)
    while True:
        simulate.step()
        found = Search(prepared.points, k_max, k_max, share, prepared.neighbours, observed=True)
        if found.k + found.k // 10 < k_max or options.k_max or k_max >= MAX_K:
            return found, k_max
        k_max = min(2 * k_max, MAX_K)


def _is_separated(found: Search, labels: np.ndarray) -> bool:
    """Tell whether valleys alone chose these clusters, or they break no link, or lie well apart."""
    clusters = found.candidate(labels)
    return not found.winner or clusters.connectedness == 1 or bool(clusters.are_apart.all())


def _shows_groups(found: Search, points: np.ndarray) -> bool:
    """Tell whether compactness may count as evidence.

    A bent cloud is compact in pieces too. Where valleys would show, there must be a trace of one.
    """
    traced = found.hierarchy.deepest > FAINT
    return (
        points.shape[1] > tuning.LOW_DIMENSIONS
        or bool(found.winner and not found.is_guess)
        or traced
    )
