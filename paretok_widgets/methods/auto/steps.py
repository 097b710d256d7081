"""The default method, step by step. docs/method.md describes it."""

from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from math import ceil

import numpy as np

from ... import tuning
from ...graph.neighbours import find_neighbours
from ...graph.partitions import carry_labels
from ...graph.valleys import build_hierarchy
from ...objectives.scores import score_partitions
from ...options import MAX_K, Options
from ...pacing import listening
from ...preparation.scaling import Weighing
from ..run import Run
from ..simulation import Simulator
from .candidates import CUT
from .gathering import Gathered, gather
from .measures import MEASURES
from .outliers import outlier_fences
from .resampling import Votes, count_votes, fewest_points, hold_vote
from .search import Search, search
from .segments import Rows
from .significance import Test, run_test, simulation_count
from .warm_up import is_warm

_OTHER_STEPS = 5  # that progress counts in a small table, besides simulations
_ROWS_FOR_THREADS = 100


@dataclass(frozen=True, eq=False, repr=False)
class AutoRun(Run):
    n_odd: int  # rows that were set aside
    n_rare: int  # rows of small, far groups that were added to a sample
    search: Search
    votes: Votes
    test: Test
    has_groups: bool  # whether the test rejected "one cloud"
    too_small: tuple[int, ...]  # the rows of each group that `min_size` ruled out
    separated: bool  # whether the clusters at `best_k` are that, rather than overlapping

    @property
    def offered(self) -> np.ndarray:
        return np.vstack([self.objectives[:1], self.search.candidates.objectives])

    @property
    def is_one_cloud(self) -> bool:
        return not self.has_groups  # k is 1 as well if `min_size` rules the groups out

    def more_columns(self) -> dict[str, np.ndarray]:
        depths = np.r_[np.nan, self.search.hierarchy.depths, np.full(len(self.ks), np.nan)]
        return {"valley": depths[: len(self.ks)]}


def run_auto(
    values: np.ndarray,
    weighing: Weighing,
    options: Options,
    simulate: Simulator,
    repeats: Test | None = None,
) -> AutoRun:
    """Find the best division, and answer 1 if a single cloud shows gaps as plain as the data's.

    Parameters
    ----------
    values : array of shape (n, d)
    weighing : Weighing
        The input column behind each of those d, and any weight that the user gave it.
    options : Options
    simulate : Simulator
        Runs the resamples and the reference sets.
    repeats : Test, optional
        The test of the whole table, if these rows are one of the stability check's subsamples.
        Those can share its references. They are resamples themselves, so they hold no vote. And
        nobody sees their tree, so arrays build it.

    Returns
    -------
    AutoRun
        The answer, and all that each step found on the way.
    """
    n_sim, min_size = simulation_count(options.n_sim, options.alpha), options.min_size or 1
    simulate.expect(_OTHER_STEPS + tuning.LANDSLIDE_SETS + tuning.COUNTS_AFTER[0])

    if len(values) < _ROWS_FOR_THREADS:
        simulate.spare_threads()

    # 1. Prepare the table.
    with listening(simulate.step):
        table = gather(values, weighing, options.scale)
    points, neighbours = table.prepared.points, table.prepared.neighbours.indices
    if options.n_neighbors:
        neighbours = find_neighbours(points, options.n_neighbors).indices

    # 6. Test against one cloud. That needs none of the steps between, so it runs beside them,
    # unless it might have to compile: Ctrl-C cannot stop that in another thread.
    testing = partial(run_test, table.prepared, n_sim, options.alpha, like=repeats)
    with simulate.meanwhile(testing, eager=is_warm()) as tested:
        # 2 to 4. Make candidates, shortlist them by the Pareto front, and score the shortlist.
        found, k_max = search_all_rows(table, neighbours, options, min_size, simulate, not repeats)
        best = found.best[: k_max - 1]
        whole = np.zeros(len(points), np.int64)
        by_k = accumulate(found.candidates.labels[best], carry_labels, initial=whole)
        partitions = np.array([*by_k])

        # 5. Repeat all that on resamples, and vote.
        if repeats:
            votes = count_votes([found.scores_by_k], len(partitions))
        else:
            least_share = _share(min_size, table)
            wanted = min(max(options.k_range, default=0), len(partitions))
            votes = hold_vote(
                found, table, len(partitions), wanted, least_share, options.n_neighbors, simulate
            )
        test = tested()
    has_groups = test.p_value <= options.alpha
    k = votes.k if has_groups else 1
    too_small: tuple[int, ...] = ()
    if k > 1 and min_size > 1:
        sizes = _sizes_without_min_size(table, neighbours, options, simulate)
        too_small = tuple(size for size in sizes if size < min_size)
        if len(sizes) - len(too_small) == 1:  # any division would cut across that one group
            k = 1
    simulate.finish()

    radius = found.hierarchy.links.radius
    return AutoRun(
        rows=table.rows,
        scaling=table.prepared.scaling,
        points=points,
        anchors=table.anchors,
        nearest=table.nearest,
        distances=table.distances,
        neighbours=neighbours,
        tree=found.hierarchy.tree,
        partitions=partitions.astype(np.int16),
        ks=np.arange(1, len(partitions) + 1),
        objectives=np.vstack(
            [score_partitions(points, neighbours, [whole]), found.candidates.objectives[best]]
        ),
        pareto=np.append(found.candidates.objectives[:, 0].all(), found.candidates.pareto[best]),
        scores=votes.shares if votes.were_cast else np.full(len(partitions), np.nan),
        k=k,
        best_k=votes.k,
        alternatives=votes.alternatives if k > 1 else (),
        p_value=test.p_value,
        clear=k > 1 and votes.is_firm and test.beats_all,
        at_edge=k == k_max,
        radius=radius,
        fence=outlier_fences(radius, partitions[k - 1]),
        n_odd=len(table.prepared.odd),
        n_rare=table.n_rare,
        search=found,
        votes=votes,
        test=test,
        has_groups=has_groups,
        too_small=too_small,
        separated=votes.k > 1 and _is_separated(found, best[votes.k - 2], points.shape[1]),
    )


def search_all_rows(
    table: Gathered,
    neighbours: np.ndarray,
    options: Options,
    min_size: int,
    simulate: Simulator,
    observed: bool = False,
) -> tuple[Search, int]:
    """Search past the last deep valley, and until the best k is not near the edge.

    A low `k_max` does not shorten the search, so it cannot hide that there are more clusters.

    Parameters
    ----------
    table : Gathered
    neighbours : array of shape (m, L)
        Those that connectivity counts.
    options : Options
    min_size : int
        In rows of the user's table.
    simulate : Simulator
        For progress.
    observed : bool
        Whether users will see this tree. If so, networkx builds it.

    Returns
    -------
    found : Search
    k_max : int
        The largest k to offer.
    """
    points, least = table.prepared.points, fewest_points(_share(min_size, table), table.anchors)
    hierarchy = build_hierarchy(points, table.prepared.neighbours, observed, least)
    counts = np.bincount(table.nearest, minlength=len(points))
    rows = Rows(table.anchors, table.nearest[table.rows], counts, min_size)
    last_deep = np.flatnonzero(hierarchy.depths >= tuning.DEEP).max(initial=-1) + 2
    reach = max(options.reach(tuning.K_MAX), tuning.FEW_CLUSTERS, ceil(tuning.HEADROOM * last_deep))
    while True:
        simulate.step()
        found = search(points, hierarchy, min(reach, MAX_K), rows, neighbours)
        if tuning.HEADROOM * found.k <= reach or options.k_max or reach >= MAX_K:
            return found, options.k_max or min(reach, MAX_K)
        reach *= 2


def _share(min_size: int, table: Gathered) -> float:
    return min_size / len(table.nearest) if min_size > 1 else 0


def _sizes_without_min_size(
    table: Gathered, neighbours: np.ndarray, options: Options, simulate: Simulator
) -> list[int]:
    """Search as if there were no `min_size`, and return the winner's sizes, largest first."""
    free, _ = search_all_rows(table, neighbours, options, 1, simulate)
    labels = free.candidates.labels[free.best[max(free.k, 2) - 2]]
    return sorted(np.bincount(labels[table.nearest]).tolist(), reverse=True)


def _is_separated(found: Search, winner: int, n_columns: int) -> bool:
    """Tell whether the clusters break no link, lie well apart, or have deep valleys between."""
    candidates = found.candidates
    measured = dict(zip(MEASURES, found.measures[winner], strict=True))
    fewest = int(np.sort(np.bincount(candidates.labels[winner]))[:2].sum())
    optimism = 1 + (n_columns + tuning.OPTIMISM) / fewest  # few points look far apart,
    if measured["isolation"] > tuning.CHANCE_GAP:  # but not with empty space around them
        optimism = 1
    are_apart = measured["separation"] / optimism > tuning.PLAIN_SEPARATION
    depths = found.hierarchy.depths[: candidates.ks[winner] - 1]
    by_valleys = candidates.kinds[winner] == CUT and depths.min() >= tuning.DEEP
    return bool(candidates.objectives[winner, 0] == 0 or are_apart or by_valleys)
