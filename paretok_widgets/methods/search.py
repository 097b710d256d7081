"""Runs either method on a table."""

from dataclasses import replace

import numpy as np

from ..graph.neighbours import nearest_known
from ..graph.partitions import renumbered
from ..options import Options
from ..preparation.scaling import Weighing
from ..tables import Table
from .auto.significance import Test
from .auto.steps import run_auto
from .run import Run
from .simulation import Simulator
from .thesis import steps as thesis


def search_table(table: Table, options: Options, simulate: Simulator) -> Run:
    """Search the rows that are complete enough, and number the clusters."""
    options = settled(options, table)
    options.check_limits(len(table.values))
    rows = np.flatnonzero(table.searched)
    points = table.coordinates if table.searched.all() else table.coordinates[rows]
    run = search_points(points, table.weighing, options, simulate)
    if not table.searched.all():
        rest = ~table.searched
        points = run.scaling.transform(table.coordinates[rest])
        indices, squared = nearest_known(run.anchors, points)
        nearest, distances = np.empty(len(rest), np.int64), np.empty(len(rest))
        nearest[rows], distances[rows] = run.nearest, run.distances
        nearest[rest], distances[rest] = indices[:, 0], np.sqrt(squared[:, 0])
        run = replace(run, rows=rows[run.rows], nearest=nearest, distances=distances)
    return replace(run, partitions=renumbered(run.partitions, _order(table, options, run)))


def _order(table: Table, options: Options, run: Run) -> np.ndarray:
    """List the answer's clusters from the largest or, for a single column, from the lowest."""
    k = run.best_of(options.k_range) if options.k_range else run.k
    k = min(k if k > 1 else run.best_k, len(run.partitions))
    labels = run.partitions[k - 1, run.nearest]
    sizes = np.bincount(labels, minlength=k)
    if table.values.shape[1] == 1 and not table.reduction:
        return np.argsort(np.bincount(labels, table.values[:, 0], k) / sizes, kind="stable")
    return np.argsort(-sizes, kind="stable")


def search_points(
    points: np.ndarray,
    weighing: Weighing,
    options: Options,
    simulate: Simulator,
    repeats: Test | None = None,
) -> Run:
    """Run the method that the `options` name. `repeats` is as for `run_auto`."""
    if options.method == "thesis":
        return thesis.run_thesis(points, weighing, options, simulate)
    return run_auto(points, weighing, options, simulate, repeats)


def settled(options: Options, table: Table) -> Options:
    """Keep the methods from rescaling coordinates if that undoes the metric."""
    by_angle = options.scale == "auto" and options.metric in ("cosine", "correlation")
    if by_angle or table.distances_are_set:
        return replace(options, scale=False)
    return options
