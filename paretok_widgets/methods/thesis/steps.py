"""The method of Vieira (2018), step for step. docs/thesis-method.md describes it.

References
----------
Vieira (2018), Uma proposta para determinar o número de clusters, University of Brasília.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ...graph import cuts
from ...graph.neighbours import find_neighbours
from ...graph.partitions import nested_partitions
from ...graph.tree import Tree, array_tree, observed_tree
from ...objectives.pareto import mahalanobis, pareto_mask
from ...objectives.scores import score_partitions
from ...options import Options
from ...preparation.ordering import coordinate_order, first_copies
from ...preparation.scaling import Scaling, Weighing, plain_scaling
from ..run import Run
from ..simulation import Simulator
from .reference import Box, bounding_box

# The values of the author's demonstration.
N_NEIGHBORS, N_SIM, K_MAX = 8, 100, 5

_ROWS_FOR_THREADS = 300


class Settings(NamedTuple):
    n_neighbors: int
    k_max: int
    standardise: bool
    min_size: int = 1  # not in the thesis
    weights: np.ndarray | float = 1.0  # of the columns; nor are these


class Cutting(NamedTuple):
    """Steps 1 to 4 on one data set, observed or simulated."""

    raw: np.ndarray  # (n, d) sorted by coordinates; the tree is built on these
    scaling: Scaling
    points: np.ndarray  # (n, d) scaled; everything else is measured on these
    neighbours: np.ndarray
    tree: Tree
    cut_order: np.ndarray  # positions in `tree.edges`, first cut first
    partitions: np.ndarray  # (k_max, n)
    objectives: np.ndarray  # (k_max - 1, 2), from k = 2


@dataclass(frozen=True, eq=False, repr=False)
class ThesisRun(Run):
    settings: Settings
    box: Box  # of the reference data
    raw: np.ndarray
    cut_order: np.ndarray
    simulated: np.ndarray  # (n_sim, len(ks), 2) the objectives of every simulation
    survivors: np.ndarray  # (n_sim, len(ks)) which of them are Pareto-optimal in theirs

    def cloud(self, k: int) -> np.ndarray:
        """Return the simulated Pareto-optimal (connectivity, ss_within) pairs of one k."""
        return self.simulated[self.survivors[:, k - 2], k - 2]


def cut_and_score(raw: np.ndarray, settings: Settings, observed: bool = False) -> Cutting:
    """Build a tree, cut it for each k, and place the cuts on the two objectives.

    Parameters
    ----------
    raw : array of shape (n, d)
        Sorted by their coordinates.
    settings : Settings
    observed : bool
        Whether these are the user's rows. If so, networkx builds and cuts the tree.

    Examples
    --------
    >>> raw = np.array([[0.0], [1], [2], [8], [9]])
    >>> cut_and_score(raw, Settings(n_neighbors=1, k_max=2, standardise=False)).objectives.tolist()
    [[0.0, 2.5]]
    """
    build, components = (
        (observed_tree, cuts.observed_components)
        if observed
        else (array_tree, cuts.array_components)
    )
    tree = build(raw * settings.weights)
    scaling = plain_scaling(raw, settings.standardise, np.ones(raw.shape[1]) * settings.weights)
    points = scaling.transform(raw)
    neighbours = find_neighbours(points, settings.n_neighbors).indices
    order = cuts.cut_order(points, tree.edges, neighbours)
    sizeable = cuts.sizeable_cuts(tree.edges[order[::-1]], settings.min_size)[::-1]
    order = np.concatenate([order[sizeable], order[~sizeable]])
    most = np.count_nonzero(sizeable) if observed else len(order)
    first = order[: min(settings.k_max - 1, most)]
    finest = components(tree.edges, first)
    partitions = nested_partitions(finest, finest[tree.edges[first]])[:, finest]
    objectives = score_partitions(points, neighbours, partitions[1:])
    return Cutting(raw, scaling, points, neighbours, tree, order, partitions, objectives)


def cut_reference(box: Box, n: int, settings: Settings, rng: np.random.Generator) -> Cutting:
    """Steps 1 to 4 on one reference set. `stream(random_state, i)` replays simulation i."""
    raw = box.rotate_back(box.fill(n, rng))
    return cut_and_score(raw[coordinate_order(raw)], settings)


def _reference_objectives(
    box: Box, n: int, settings: Settings, rng: np.random.Generator
) -> np.ndarray:
    return cut_reference(box, n, settings, rng).objectives


def run_thesis(
    values: np.ndarray, weighing: Weighing, options: Options, simulate: Simulator
) -> ThesisRun:
    """Choose the k whose objectives lie farthest from those of uniform data.

    The tree of the data is cut for each k, and each cut is placed on the two objectives. The same
    is done to uniform reference sets. Of the data's Pareto-optimal cuts, the one wins that has the
    largest Mahalanobis distance from the references' Pareto-optimal cuts at its k.

    Parameters
    ----------
    values : array of shape (n, d)
    weighing : Weighing
        Only its weights are used.
    options : Options
    simulate : Simulator
        Runs the reference sets.

    Returns
    -------
    ThesisRun
    """
    rows = coordinate_order(values)
    raw = values[rows]
    n, distinct = len(raw), len(np.unique(first_copies(raw)))
    settings = Settings(
        min(options.n_neighbors or N_NEIGHBORS, n - 1),
        min(options.reach(K_MAX), distinct),  # copies of a row are never parted
        standardise=bool(options.scale),
        min_size=options.min_size or 1,
        weights=np.where(weighing.weights > 0, weighing.weights, 1),
    )
    data = cut_and_score(raw, settings, observed=True)
    settings = settings._replace(k_max=len(data.partitions))
    box = bounding_box(raw)

    task = partial(_reference_objectives, box, n, settings)
    n_sim = options.n_sim or N_SIM
    if n < _ROWS_FOR_THREADS:
        simulate.spare_threads()
    simulated = np.array([*simulate(task, n_sim)])
    simulate.finish()
    survivors = np.array([pareto_mask(objectives) for objectives in simulated])

    ks, pareto = np.arange(2, settings.k_max + 1), pareto_mask(data.objectives)
    clouds = (simulated[survivors[:, i], i] for i in range(len(ks)))
    distances = np.array([*map(mahalanobis, data.objectives, clouds, strict=True)])
    eligible = np.where(pareto & np.isfinite(distances), distances, -1)
    k = int(ks[eligible.argmax()]) if len(ks) else 1

    return ThesisRun(
        rows=rows,
        scaling=data.scaling,
        points=data.points,
        anchors=data.points,
        nearest=first_copies(raw)[rows.argsort()],
        distances=np.zeros(n),
        neighbours=data.neighbours,
        tree=data.tree,
        partitions=data.partitions,
        box=box,
        ks=ks,
        objectives=data.objectives,
        pareto=pareto,
        scores=distances,
        k=k,
        best_k=k,
        alternatives=(),
        p_value=None,
        clear=None,
        at_edge=k == options.reach(K_MAX) < distinct,
        radius=np.zeros(n),
        fence=np.full(n, np.inf),  # the published method has no outliers
        settings=settings,
        raw=raw,
        cut_order=data.cut_order,
        simulated=simulated,
        survivors=survivors,
    )
