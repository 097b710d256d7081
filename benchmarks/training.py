"""The cases that the score is fitted on, and which of them share a source."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from paretok_widgets.datasets.groups import labelled
from paretok_widgets.datasets.r_random import RRandom
from paretok_widgets.datasets.recipes import THESIS_SETS

from . import accuracy, replicates, shapes, sketches, tables

SEEDS = 1, 2, 3  # of the generated cases. Measure with others.
RELATED = {"beetles": "flea"}  # besides the tables whose names begin alike


class Lesson(NamedTuple):
    family: str
    weight: float
    source: str  # cases with one source stay in one fold
    case: shapes.Case

    @property
    def has_groups(self) -> bool:
        return max(labels.max() for labels in self.case[2]) > 1


def source(name: str) -> str:
    """Return what a table's name has in common with those of its draws and its relatives.

    >>> source("wide/faces-raw#3"), source("other/chameleon_t4_8k"), source("sipu/s2")
    ('faces', 'chameleon', 's')
    """
    stem = re.split(r"[-_#\d]", name.rpartition("/")[2])[0]
    return RELATED.get(stem, stem)


def narrowed(cases: Iterator[shapes.Case], rng: shapes.Rng) -> Iterator[shapes.Case]:
    """Make harder tables: some of the classes, of the rows and of the columns."""
    for name, frame, labellings in cases:
        classes = np.unique(labellings[0][labellings[0] > 0])
        for draw in range(5):
            count = len(classes) if draw < 2 else rng.integers(2, len(classes) + 1)
            rows = np.flatnonzero(np.isin(labellings[0], rng.choice(classes, count, replace=False)))
            size = min(int(len(rows) * rng.uniform(0.6, 0.95)), shapes.log_uniform(rng, 150, 900))
            rows = rng.choice(rows, size, replace=False)
            width = max(round(frame.shape[1] * rng.uniform(0.4, 0.9)), 2)
            part = frame.iloc[rows, rng.choice(frame.shape[1], width, replace=False)]
            known = [pd.factorize(labels[rows])[0] + 1 for labels in labellings]
            known = [labels for labels in known if labels.max() > 1]
            if size >= 30 and known:
                yield f"{name}#{draw}", part, known


def thinned(cases: Iterator[shapes.Case], rng: shapes.Rng) -> Iterator[shapes.Case]:
    """Make sparser shapes, like those that a resample sees."""
    for name, points, labellings in cases:
        for draw in range(2):
            size = min(int(len(points) * rng.uniform(0.5, 0.9)), 2500)
            rows = rng.choice(len(points), size, replace=False)
            yield f"{name}#{draw}", points[rows], [labels[rows] for labels in labellings]


def recipes(rng: shapes.Rng) -> Iterator[shapes.Case]:
    """The thesis's recipes, drawn afresh. A class of under five points is left to be outliers."""
    for name, each in THESIS_SETS.items():
        points, labels = labelled(each.recipe(RRandom(int(rng.integers(10**3, 10**6)))))
        if np.bincount(labels).min() >= 5:
            yield f"recipe {name}", points, [labels + 1]


def lessons(table_folder: Path, suite_folder: Path) -> Iterator[Lesson]:
    """Real tables get about two fifths of the weight, and the suite a fifth. The rest is drawn."""
    rng = np.random.default_rng(0)
    public = {
        "tables": (3, accuracy.real_tables(table_folder)),
        "draws": (0.7, accuracy.draws(table_folder)),
        "narrowed": (0.5, narrowed(accuracy.real_tables(table_folder), rng)),
        "components": (1, accuracy.components(table_folder)),
        "suite": (2, accuracy.suite(suite_folder)),
        "thinned": (1, thinned(accuracy.suite(suite_folder), rng)),
    }
    for family, (weight, cases) in public.items():
        yield from (Lesson(family, weight, source(case[0]), case) for case in cases)
    generated = {
        **dict.fromkeys([shapes.shapes, shapes.blobs, shapes.units, tables.groups], 0.5),
        **{recipes: 1, replicates.replicates: 0.7, sketches.figures: 0.5, tables.clouds: 0.5},
    }
    for draw, weight in generated.items():
        for seed in SEEDS:
            for case in draw(np.random.default_rng(seed)):
                yield Lesson(draw.__name__, weight, f"{case[0]} {seed}", case)
