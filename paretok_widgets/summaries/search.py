"""Runs either method on a table."""

from dataclasses import replace

import numpy as np

from ..methods.auto.steps import run_auto
from ..methods.run import Run, match_rows
from ..methods.simulation import Simulator
from ..methods.thesis import steps as thesis
from ..options import Options
from ..preparation.scaling import Weighing
from ..tables import Table


def search_table(table: Table, options: Options, simulate: Simulator) -> Run:
    """Search the rows that are complete enough."""
    options = settled(options, table)
    options.check_limits(len(table.values))
    rows = np.flatnonzero(table.searched)
    points = table.coordinates if table.searched.all() else table.coordinates[rows]
    run = search_points(points, table.weighing, options, simulate)
    if table.searched.all():
        return run
    points = run.scaling.transform(table.coordinates)
    nearest, distances = match_rows(table.coordinates, rows[run.rows], points)
    return replace(run, rows=rows[run.rows], nearest=nearest, distances=distances)


def search_points(
    points: np.ndarray, weighing: Weighing, options: Options, simulate: Simulator
) -> Run:
    if options.method == "thesis":
        return thesis.run_thesis(points, weighing, options, simulate)
    return run_auto(points, weighing, options, simulate)


def settled(options: Options, table: Table) -> Options:
    """Keep the methods from rescaling coordinates if that undoes the metric."""
    by_angle = options.scale == "auto" and options.metric in ("cosine", "correlation")
    if by_angle or table.distances_are_set:
        return replace(options, scale=False)
    return options
