"""The fitted schema, and how new rows are held to it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from ..pacing import LARGE_BLOCK, paced, row_blocks
from ..preparation.filling import Filling
from ..preparation.geometry import Geometry
from ..preparation.reduction import Reduction
from .cells import Cells
from .columns.coding import Field
from .columns.column import Column, read_by, split_columns
from .columns.metrics import mirrored
from .encoding import dense_features, feature_starts, has_enough, sparse_features
from .messages import listing
from .numerals import new_marks
from .problems import Problems, find_problems
from .text_column import Numerals


class Part(NamedTuple):
    """Some new rows that can be labelled."""

    rows: np.ndarray  # their positions
    coordinates: np.ndarray
    strange: np.ndarray | bool  # marks those that are novel in a way that the coordinates hide


class Reading(NamedTuple):
    """New rows, as a schema reads them."""

    numerals: dict[int, Numerals | None]  # of the columns used, by position, if they were text
    problems: Problems
    parts: Iterator[Part]


class Schema(NamedTuple):
    """All that it takes to turn new rows into coordinates, in plain values."""

    fields: tuple[Field, ...]  # the columns used, in the order of their features
    width: int  # of the whole input
    named: bool  # whether its columns had names
    delimiter: str  # of the input, if it was a text file
    filling: Filling
    geometry: Geometry
    reduction: Reduction | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(field.name for field in self.fields)

    def read(self, cells: Cells) -> Reading:
        """Read new rows as the fitted ones were read. No row depends on the others."""
        columns = self._conform(cells)
        numerals = {column.position: column.numerals for column in columns}
        starts = feature_starts(self.fields)
        place = [columns[starts.index(feature)] for feature in self.geometry.place]
        is_own = self.geometry.metric == "precomputed" and _is_own(columns)
        problems = find_problems(columns, len(cells.frame), place, gaps_matter=not is_own)
        return Reading(numerals, problems, self._parts(columns, problems, is_own))

    def _conform(self, cells: Cells) -> list[Column]:
        """Find the fitted columns among the `cells`, and read each by its coding."""
        _, found = split_columns(cells)
        given = [found[position] for position in self._find([column.name for column in found])]
        marks = self._marks(given, cells)
        return [
            read_by(column, field.coding._replace(mark=mark) if mark else field.coding)
            for column, field, mark in paced(zip(given, self.fields, marks, strict=True))
        ]

    def _marks(self, columns: list[Column], cells: Cells) -> list[str]:
        """Return each column's decimal mark, or nothing if its cells are no text.

        The fitted one holds unless the user states another, or the file has another delimiter.
        """
        is_foreign = cells.delimiter not in (None, self.delimiter)
        marks = {
            i: cells.decimal or field.coding.mark
            for i, (column, field) in enumerate(zip(columns, self.fields, strict=True))
            if field.coding.kind == "number" and not column.is_numeric
        }
        if not cells.decimal:
            open_ = {i: mark for i, mark in marks.items() if is_foreign or not mark}
            found = new_marks([columns[i].cells for i in open_], [*open_.values()], cells.delimiter)
            marks |= dict(zip(open_, found, strict=True))
        return [marks.get(i, "") for i in range(len(columns))]

    def _parts(self, columns: list[Column], problems: Problems, is_own: bool) -> Iterator[Part]:
        n = len(problems.strange)
        width = feature_starts(columns)[-1]
        cells = n * width if is_own or self.reduction else LARGE_BLOCK  # those are read whole
        for block in row_blocks(n, width, cells):
            rows = range(n)[block]
            values = (
                sparse_features(columns, n) if self.reduction else dense_features(columns, rows)
            )
            values = mirrored(values) if is_own else values
            kept = has_enough(values, len(columns))
            positions = block.start + np.flatnonzero(kept)
            if len(positions):
                coordinates, strange = self._locate(values if kept.all() else values[kept])
                yield Part(positions, coordinates, strange)

    def _locate(self, features: np.ndarray | csr_array) -> tuple[np.ndarray, np.ndarray | bool]:
        if self.reduction:
            return self.reduction.transform(features), self.reduction.too_long(features)
        filled, _ = self.filling.fill(self.geometry.unwrap(features))
        return self.geometry.transform(filled), False

    def _find(self, names: list[str]) -> Sequence[int]:
        width = len(names)
        if are_names(names) and (self.named or set(self.columns) <= set(names)):
            places = match_names(self.columns, names)
            if missing := [name for name in self.columns if name not in places]:
                raise ValueError(f"The new rows have no column {listing(missing)}.")
            return [places[name] for name in self.columns]
        if width == len(self.fields) and (self.named or width < self.width):
            return range(width)
        if width == self.width:
            return [field.position for field in self.fields]
        raise ValueError(
            f"New rows must have the {len(self.fields):,} columns that were used, not {width:,}."
        )


def match_names(wanted: Sequence[str], given: Sequence[str]) -> dict[str, int]:
    """Find each name exactly, or else as the only one that differs just in case and spacing.

    >>> match_names(["Body Mass", "x", "X"], ["x", "body_mass"])
    {'x': 0, 'Body Mass': 1}
    """
    exact = {name: place for place, name in enumerate(given)}
    places = {name: exact[name] for name in wanted if name in exact}
    if len(places) == len(wanted):
        return places
    ours = [name for name in wanted if name not in places]
    theirs = [name for name in given if name not in places]
    counts = Counter(map(_folded, ours + theirs))
    loose = {_folded(name): exact[name] for name in theirs if counts[_folded(name)] == 2}
    return places | {name: loose[_folded(name)] for name in ours if _folded(name) in loose}


def _folded(name: str) -> str:
    return re.sub(r"[\s_]", "", name.casefold())


def _is_own(distances: list[Column]) -> bool:
    """Whether these are the fitted table's distances, which may lack a triangle."""
    if len(distances) != len(distances[0].values):
        return False
    return not np.nan_to_num([column.values[i] for i, column in enumerate(distances)]).any()


def are_names(names: Sequence[str]) -> bool:
    """Whether these are more than the columns' positions."""
    return any(name not in (f"x{i}", str(i)) for i, name in enumerate(names))
