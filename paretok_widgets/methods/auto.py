"""The default method: cut the tree where the data has valleys. docs/method.md describes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import NamedTuple

import numpy as np

from ..kernels.merging import CHANCE_DEPTH
from ..limits import MAX_SIMULATIONS
from ..options import Options
from ..stages import ties
from ..stages.bells import second_look, settle_borders
from ..stages.hierarchy import Hierarchy, build_hierarchy
from ..stages.membership import outlier_fences
from ..stages.neighbours import find_neighbours, local_dimension
from ..stages.objectives import score_partitions
from ..stages.pareto import pareto_mask
from ..stages.reference import Box, bounding_box
from ..stages.scaling import AS_GIVEN, Space, candidate_spaces, coordinate_order, spread_ratio
from ..stages.selection import Support, merit, weigh_candidates
from ..stages.significance import Test, sequential_test, simulations_needed
from ..stages.simulation import Progress, simulate
from ..stages.tree import Tree, array_tree, observed_tree
from .run import Run

N_NEIGHBORS, K_MAX = 10, 60
SAMPLE_ROWS = 10_000  # leaves about 50 points to a cluster with 0.5% of the rows
# Chance valleys deepen a little with the number of rows, but never come near this depth. Only
# data that falls short of it needs reference sets of its own size.
_DECISIVE, _FEW_ROWS = 5.0, 300
# In a near tie the data's own units win, unless its columns' spreads are too unlike to share one.
_OWN_UNITS, _UNLIKE_SPREADS = 1.2, 10
_CLEAR_SHARE, _CLEAR_DEPTH = 0.55, 3.5
_ALTERNATIVE_SHARE, _MOST_ALTERNATIVES = 0.02, 3


class Search(NamedTuple):
    """The candidates of one point set, observed or simulated."""

    points: np.ndarray
    neighbours: np.ndarray
    tree: Tree
    hierarchy: Hierarchy

    @property
    def deepest(self) -> float:
        """The test statistic: the deepest valley found. All that chance explains rank equal."""
        return float(self.hierarchy.weakest_valleys().max(initial=CHANCE_DEPTH))

    @property
    def along_curves(self) -> bool:
        """Whether points lie along curves, whose chance gaps are like a line's and not a box's."""
        return self.points.shape[1] > 1 and local_dimension(self.points, self.neighbours) < 1.5


class Scaling(NamedTuple):
    """The search in one scaling of the data."""

    name: str
    space: Space
    search: Search
    support: Support
    merit: float


@dataclass(frozen=True, eq=False, repr=False)
class AutoRun(Run):
    scalings: tuple[Scaling, ...]  # all that were tried, the chosen one first
    test: Test
    reference_rows: int

    @property
    def hierarchy(self) -> Hierarchy:
        return self.scalings[0].search.hierarchy

    def more_columns(self) -> dict[str, np.ndarray]:
        return {"valley": np.r_[np.nan, self.hierarchy.depths][: len(self.ks)]}


def search(points: np.ndarray, n_neighbors: int, observed: bool = False) -> Search:
    """Find neighbours, build the tree, and break and join it."""
    neighbours = find_neighbours(points, n_neighbors)
    tree = (observed_tree if observed else array_tree)(points, neighbours)
    return Search(points, neighbours.indices, tree, build_hierarchy(points, neighbours, tree))


def search_reference(box: Box, n: int, n_neighbors: int, rng: np.random.Generator) -> Search:
    """Search one reference set. It stays in the box's coordinates, as rotation changes nothing."""
    return search(box.fill(n, rng), n_neighbors)


def _reference_depth(
    boxes: Sequence[Box], n: int, n_neighbors: int, rng: np.random.Generator
) -> float:
    return max(search_reference(box, n, n_neighbors, rng).deepest for box in boxes)


def run_auto(
    values: np.ndarray, options: Options, n_jobs: int | None, progress: Progress
) -> AutoRun:
    """Choose k, or 1 if uniform data has valleys as deep as the data's."""
    n_sim, n_neighbors = _simulations(options), options.n_neighbors or N_NEIGHBORS
    progress(0, n_sim)
    rng = np.random.default_rng(0)  # which rows are looked at does not depend on `random_state`
    rows = coordinate_order(values)
    if len(rows) > SAMPLE_ROWS:
        rows = rows[np.sort(rng.choice(len(rows), SAMPLE_ROWS, replace=False))]
    rows = rows[ties.informative_rows(values[rows])]
    copies, spread = ties.first_copies(values[rows]), ties.unround(values[rows], rng)

    scale = False if options.scale == "auto" and options.metric == "cosine" else options.scale
    spaces = candidate_spaces(spread, scale).items()
    tried = [_try_scaling(*space, spread, n_neighbors) for space in spaces]
    deepest = max(scaling.search.deepest for scaling in tried)
    boxes = [bounding_box(scaling.search.points) for scaling in tried]
    if tried[0].search.along_curves:
        boxes.append(Box(boxes[0].centre, *(part[:1] for part in boxes[0][1:])))
    reference_rows = len(rows) if CHANCE_DEPTH < deepest < _DECISIVE else min(len(rows), _FEW_ROWS)
    task = partial(_reference_depth, boxes, reference_rows, n_neighbors)
    simulations = simulate(task, n_sim, options.random_state, n_jobs, progress)
    test = sequential_test(deepest, simulations, n_sim, options.alpha)
    tried.sort(key=lambda s: (s.search.deepest > test.bar, s.merit), reverse=True)
    if tried[0].search.deepest > test.bar:
        tried[0] = _look_again(tried[0])
    chosen = tried[0]
    points, neighbours, tree, hierarchy = chosen.search

    k_max = options.k_max or K_MAX
    partitions = ties.share_labels(hierarchy.piece_labels()[:k_max, hierarchy.pieces], copies)
    scores = _scores(chosen, test, len(partitions))
    k, *others = (np.argsort(-scores, kind="stable") + 1).tolist()
    others = [other for other in others if scores[other - 1] >= _ALTERNATIVE_SHARE]
    radius = hierarchy.links.radius
    partitions = settle_borders(points, neighbours, radius, partitions, k, copies)
    objectives = score_partitions(points, neighbours, partitions)
    return AutoRun(
        rows=rows,
        space=chosen.space,
        points=points,
        anchors=chosen.space.transform(values[rows]),
        neighbours=neighbours,
        tree=tree,
        partitions=partitions,
        box=bounding_box(points),
        ks=np.arange(1, len(partitions) + 1),
        objectives=objectives,
        pareto=pareto_mask(objectives),
        scores=scores,
        k=k,
        alternatives=tuple(others[:_MOST_ALTERNATIVES]),
        p_value=test.p_value,
        clear=bool(
            k > 1 and scores[k - 1] >= _CLEAR_SHARE and hierarchy.depths[k - 2] >= _CLEAR_DEPTH
        ),
        at_edge=k == k_max,
        radius=radius,
        fence=outlier_fences(radius, partitions[k - 1]),
        notes=_notes(chosen, len(tried), len(rows), len(values)),
        scalings=tuple(tried),
        test=test,
        reference_rows=reference_rows,
    )


def _simulations(options: Options) -> int:
    fewest = ceil(1 / options.alpha - 1e-9) - 1
    if options.n_sim is not None and options.n_sim < fewest:
        raise ValueError(
            f"n_sim={options.n_sim} can never give a p-value of alpha={options.alpha}: "
            f"use at least {fewest:,} simulations."
        )
    return options.n_sim or min(simulations_needed(options.alpha), MAX_SIMULATIONS)


def _try_scaling(name: str, space: Space, values: np.ndarray, n_neighbors: int) -> Scaling:
    found = search(np.ascontiguousarray(space.transform(values)), n_neighbors, observed=True)
    support = weigh_candidates(found.points, found.neighbours, found.hierarchy)
    favoured = (name == AS_GIVEN) == (spread_ratio(values) < _UNLIKE_SPREADS)
    return Scaling(
        name, space, found, support, merit(found.hierarchy, support) * _OWN_UNITS**favoured
    )


def _look_again(scaling: Scaling) -> Scaling:
    points, neighbours, tree, hierarchy = scaling.search
    k = int(scaling.support.weight.argmax()) + 2
    hierarchy = second_look(points, hierarchy, k, scaling.support.ss_gain)
    support = weigh_candidates(points, neighbours, hierarchy)
    return scaling._replace(search=Search(points, neighbours, tree, hierarchy), support=support)


def _scores(scaling: Scaling, test: Test, count: int) -> np.ndarray:
    """Share out the support among k = 1…count. The last stands for all larger k too."""
    passes = np.maximum.accumulate(scaling.search.hierarchy.weakest_valleys()) > test.bar
    weights = np.r_[not passes.any(), scaling.support.weight * passes]
    weights = np.r_[weights[: count - 1], weights[count - 1 :].max()]
    return weights / weights.sum()


def _notes(chosen: Scaling, tried: int, analysed: int, total: int) -> tuple[str, ...]:
    notes = []
    if tried > 1 or chosen.name != AS_GIVEN:
        why = ", which showed the most structure" if tried > 1 else ""
        notes.append(f"Columns were {chosen.name}{why}.")
    if chosen.space.axes is not None:
        notes.append(f"Distances were measured on {len(chosen.space.axes)} principal components.")
    if total > SAMPLE_ROWS:
        notes.append(f"A sample of {analysed:,} rows decided; the rest follow their nearest.")
    elif analysed < total:
        notes.append("Repeated rows were counted once.")
    return tuple(notes)
