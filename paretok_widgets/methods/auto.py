"""The default method: cut the tree where the data has valleys. docs/method.md describes it."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ..kernels.merging import CHANCE_DEPTH
from ..options import Options
from ..stages import ties
from ..stages.bells import second_look, settle_borders
from ..stages.hierarchy import Hierarchy
from ..stages.membership import outlier_fences
from ..stages.objectives import score_partitions
from ..stages.pareto import pareto_mask
from ..stages.reference import Box, bounding_box
from ..stages.scaling import AS_GIVEN, Space, candidate_spaces, coordinate_order
from ..stages.search import Search, plan_references, reference_depth, search
from ..stages.selection import Support, merit, read_shares, share_support, weigh_candidates
from ..stages.significance import Test, sequential_test, simulation_count
from ..stages.simulation import Progress, simulate
from ..stages.strays import pull_in_strays
from .run import Run

N_NEIGHBORS, K_MAX = 10, 60
SAMPLE_ROWS = 10_000  # leaves about 50 points to a cluster with 0.5% of the rows
_SCREENING_ROWS = 2_500  # are enough to choose between scalings
_OWN_UNITS = 1.2  # their advantage in merit, so that they win a near tie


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
    tested: Search  # the chosen search, before the second look reordered and credited any cuts
    test: Test
    reference_boxes: tuple[Box, ...]  # each simulation fills all of them
    reference_rows: int

    @property
    def hierarchy(self) -> Hierarchy:
        return self.scalings[0].search.hierarchy

    def more_columns(self) -> dict[str, np.ndarray]:
        return {"valley": np.r_[np.nan, self.hierarchy.depths][: len(self.ks)]}


def run_auto(
    values: np.ndarray, options: Options, n_jobs: int | None, progress: Progress
) -> AutoRun:
    """Choose k, or 1 if uniform data has valleys as deep as the data's."""
    n_neighbors, k_max = options.n_neighbors or N_NEIGHBORS, options.k_max or K_MAX
    n_sim = simulation_count(options.n_sim, options.alpha)
    progress(0, n_sim)

    rng = np.random.default_rng(0)  # `random_state` seeds the simulations, not what is looked at
    rows = _choose_rows(values, rng)
    sample = values[rows]
    copies, spread = ties.first_copies(sample), ties.unround(pull_in_strays(sample), rng)
    scale = False if options.scale == "auto" and options.metric == "cosine" else options.scale
    tried, best = _search_scalings(spread, scale, n_neighbors)

    boxes, reference_rows = plan_references([scaling.search for scaling in tried], best)
    task = partial(reference_depth, boxes, reference_rows, n_neighbors)
    simulations = simulate(task, n_sim, options.random_state, n_jobs, progress)
    tested = tried[best].search
    test = sequential_test(tested.deepest, simulations, n_sim, options.alpha)

    chosen = _look_again(tried[best]) if test.observed > test.bar else tried[best]
    points, neighbours, tree, hierarchy = chosen.search
    partitions = ties.share_labels(hierarchy.piece_labels()[:k_max, hierarchy.pieces], copies)
    scores = share_support(hierarchy, chosen.support, test.bar, len(partitions))
    k, alternatives, clear = read_shares(scores, hierarchy)

    radius = hierarchy.links.radius
    partitions = settle_borders(points, neighbours, radius, partitions, k, copies)
    objectives = score_partitions(points, neighbours, partitions)
    return AutoRun(
        rows=rows,
        space=chosen.space,
        points=points,
        anchors=chosen.space.transform(sample),
        neighbours=neighbours,
        tree=tree,
        partitions=partitions,
        box=bounding_box(points),
        ks=np.arange(1, len(partitions) + 1),
        objectives=objectives,
        pareto=pareto_mask(objectives),
        scores=scores,
        k=k,
        alternatives=alternatives,
        p_value=test.p_value,
        clear=clear,
        at_edge=k == k_max,
        radius=radius,
        fence=outlier_fences(radius, partitions[k - 1]),
        notes=_notes(chosen, len(tried), len(rows), len(values)),
        scalings=(chosen, *tried[:best], *tried[best + 1 :]),
        tested=tested,
        test=test,
        reference_boxes=tuple(boxes),
        reference_rows=reference_rows,
    )


def _choose_rows(values: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    rows = coordinate_order(values)
    if len(rows) > SAMPLE_ROWS:
        rows = rows[np.sort(rng.choice(len(rows), SAMPLE_ROWS, replace=False))]
    return rows[ties.informative_rows(values[rows])]


def _search_scalings(
    values: np.ndarray, scale: bool | str, n_neighbors: int
) -> tuple[list[Scaling], int]:
    """Search each scaling that is worth it, and return them all and the position of the best."""
    spaces = candidate_spaces(values, scale)
    costly = len(spaces) > 1 and values.shape[1] > 3  # where k-d trees slow down
    stride = -(-len(values) // _SCREENING_ROWS) if costly else 1
    attempt = partial(_try_scaling, n_neighbors=n_neighbors, observed=stride == 1)
    tried = [attempt(name, space, values[::stride]) for name, space in spaces.items()]
    best = _best_scaling(tried)
    if stride > 1:
        tried[best] = attempt(tried[best].name, tried[best].space, values, observed=True)
    return tried, best


def _try_scaling(
    name: str, space: Space, values: np.ndarray, n_neighbors: int, observed: bool
) -> Scaling:
    found = search(np.ascontiguousarray(space.transform(values)), n_neighbors, observed)
    support = weigh_candidates(found.points, found.neighbours, found.hierarchy)
    advantage = _OWN_UNITS if name == AS_GIVEN else 1
    return Scaling(name, space, found, support, merit(found.hierarchy, support) * advantage)


def _best_scaling(tried: list[Scaling]) -> int:
    """Take k from the scaling of most merit, and of those that agree, the cleanest cut."""
    passing = [i for i, scaling in enumerate(tried) if scaling.search.deepest > CHANCE_DEPTH]
    if not passing:
        return 0
    k = max((tried[i] for i in passing), key=lambda scaling: scaling.merit).support.favourite
    agreeing = [i for i in passing if tried[i].support.favourite == k]
    return min(agreeing, key=lambda i: tried[i].support.links_broken[: k - 1].sum())


def _look_again(scaling: Scaling) -> Scaling:
    points, neighbours, tree, hierarchy = scaling.search
    hierarchy = second_look(points, hierarchy, scaling.support.favourite, scaling.support.ss_gain)
    support = weigh_candidates(points, neighbours, hierarchy)
    return scaling._replace(search=Search(points, neighbours, tree, hierarchy), support=support)


def _notes(chosen: Scaling, tried: int, analysed: int, total: int) -> tuple[str, ...]:
    notes = []
    if tried > 1 or chosen.name != AS_GIVEN:
        among = f" ({tried} scalings were tried)" if tried > 1 else ""
        notes.append(f"Columns were {chosen.name}{among}.")
    if chosen.space.axes is not None:
        notes.append(f"Distances were measured on {len(chosen.space.axes)} principal components.")
    if total > SAMPLE_ROWS:
        notes.append(f"A sample of {analysed:,} rows decided; the rest follow their nearest.")
    elif analysed < total:
        notes.append("Repeated rows were counted once.")
    return tuple(notes)
