"""What sets the clusters apart, as a tinted table. Like a `Drawing`, it is plain data."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from ..summaries.clustering import Clustering
from ..summaries.facts import median
from ..summaries.leads import deltas
from ..summaries.longitudes import unwrapped
from ..summaries.readable import FEWEST_ROWS
from ..summaries.sampling import sample_of
from ..summaries.variables import FEW_VALUES, MISSING, Variable, without_gaps
from ..summaries.wording import percent

KEY = "Medians, and shares of rows for categories. ▲ is well above the other rows, ▼ well below."
LEFT_OUT = "Left out of the clustering"
_ACROSS = 10  # clusters side by side
_MOST_USED = 10  # traits to show, of the columns used
_MOST_LEFT_OUT = 4  # and of the others
_MARKED = 0.4  # Cliff's delta, or the difference in share
_HIGH = "#d6604d"
_LOW = "#4393c3"

Trait = tuple[str, str | None]  # a column, and one of its categories


class Cell(NamedTuple):
    text: str
    tint: str  # #rrggbbaa, for a light or a dark page


class Row(NamedTuple):
    name: str
    cells: list[Cell]  # one for each cluster, then one for all rows


class Grid(NamedTuple):
    clusters: range
    sizes: list[Row]
    used: list[Row]
    left_out: list[Row]

    @property
    def rows(self) -> list[Row]:
        """All under the heads. One without cells introduces the columns that were left out."""
        divider = [Row(LEFT_OUT, [])] if self.left_out else []
        return [*self.sizes, *self.used, *divider, *self.left_out]


def grids(result: Clustering, most: int | None = None, rows: GridRows | None = None) -> list[Grid]:
    """Return a grid for each ten clusters, with the few traits that tell most about those.

    Given the `most` to show of each kind, it has the most telling columns in full instead.
    Calls that share `rows` work out each trait only once.
    """
    rows = rows or GridRows(result)
    every = range(result.k)
    found = []
    for clusters in (every[start : start + _ACROSS] for start in every[::_ACROSS]):
        parts = []
        for used, few in ((True, _MOST_USED), (False, _MOST_LEFT_OUT)):
            traits = _all(result, used, most) if most else _telling(result, used, clusters, few)
            parts.append([rows.row(*trait, clusters) for trait in traits])
        found.append(Grid(clusters, _sizes(result.sizes, clusters), *parts))
    return found


def _ranked(result: Clustering, used: bool) -> Iterator[Trait]:
    """Yield the traits that a reader may see, by how much of them the clusters explain."""
    for place in result.contrasts.ranked(used):
        name, level, _ = result.contrasts.traits[place]
        if (variable := result.readable.get(name)) and level != MISSING:
            levels = [each for each in variable.levels if each != MISSING]
            if level in levels or not levels:
                yield name, level if levels else None
            elif level is None:  # a flag
                yield name, levels[-1]


def _telling(result: Clustering, used: bool, clusters: range, count: int) -> list[Trait]:
    """Choose what the portraits speak of, their first facts first, and fill up with others."""
    portraits = [result.portraits[c] for c in clusters]
    lists = (
        [v.facts for p in portraits for v in p.told] if used else [p.left_out for p in portraits]
    )
    facts = [fact for facts in zip_longest(*lists) for fact in facts if fact]
    spoken = [(fact.variable.name, fact.level) for fact in facts]
    chosen: dict[object, Trait] = {}
    for name, level in chain(spoken, _ranked(result, used) if used else ()):
        is_pair = level != MISSING and len(set(result.readable[name].levels) - {MISSING}) == 2
        key = name if is_pair else (name, level)  # one of two categories says it all
        chosen.setdefault(key, (name, level))
        if len(chosen) == count:
            break
    columns = [name for name, _ in chosen.values()]
    return sorted(chosen.values(), key=lambda trait: (columns.index(trait[0]), trait[1] or ""))


def _all(result: Clustering, used: bool, count: int) -> list[Trait]:
    names = set(islice(dict.fromkeys(name for name, _ in _ranked(result, used)), count))
    columns = (variable for name, variable in result.readable.items() if name in names)
    return [(each.name, level) for each in columns for level in each.levels or [None]][:count]


class GridRows:
    """Works out a trait's numbers from all rows, and its tints from a sample."""

    def __init__(self, result: Clustering) -> None:
        self._result = result
        self._sample = sample_of(result.shuffled_members)
        self._members = [np.flatnonzero(result.labels == c) for c in range(result.k)]
        self._known: dict[tuple[str, str | None, range], Row] = {}

    def row(self, name: str, level: str | None, clusters: range) -> Row:
        key = name, level, clusters
        if key not in self._known:
            self._known[key] = self._worked_out(*key)
        return self._known[key]

    def _worked_out(self, name: str, level: str | None, clusters: range) -> Row:
        variable = unwrapped(self._result.readable[name], self._result.labels)
        values = variable.values
        if level is None:
            name, write = _statistic(variable, values[self._sample.rows])
        else:
            marks = values == variable.levels.index(level) if variable.levels else np.isnan(values)
            name = f"{name}: {level}"
            values = marks.astype(float)
            write = _share
        effects = [*deltas(values[self._sample.rows], self._sample)[clusters], 0]
        parts: list[np.ndarray] = [*(self._members[c] for c in clusters), self._result.data.kept]
        cells = []
        for rows, effect in zip(parts, effects, strict=True):
            known = without_gaps(values[rows])
            is_shown = len(known) >= (1 if variable.used else FEWEST_ROWS)
            cells.append(_cell(write(known), effect) if is_shown else _cell("–"))
        return Row(name, cells)


def _share(marks: np.ndarray) -> str:
    return percent(marks.mean())


def _statistic(variable: Variable, sampled: np.ndarray) -> tuple[str, Callable[[np.ndarray], str]]:
    """Name a row of numbers, and say how to write them. Where most tie, a median says nothing."""
    form = variable.form
    known = without_gaps(sampled)
    if not len(known):
        return variable.name, str
    low, high = np.quantile(known, [0.25, 0.75])
    counts = np.unique(known, return_counts=True)[1]
    may_be_codes = form.kind == "plain" and 2 < len(counts) <= FEW_VALUES
    if 2 * counts.max() > len(known) > FEWEST_ROWS and not (form.answers or may_be_codes):
        return f"{variable.name} (mean)", lambda x: form.text(x.mean(), known.std())
    return variable.name, lambda x: form.text(median(variable, x), high - low)


def title(found: Sequence[Grid]) -> str:
    return "What sets the clusters apart" if len(found[0].clusters) > 1 else "The rows on average"


def _sizes(sizes: np.ndarray, clusters: range) -> list[Row]:
    shown = [*sizes[clusters], sizes.sum()]
    texts = {
        "Rows": [f"{size:,}" for size in shown],
        "Share of rows": [percent(size / sizes.sum()) for size in shown],
    }
    return [Row(name, [_cell(text) for text in each]) for name, each in texts.items()]


def _cell(text: str, effect: float = 0) -> Cell:
    arrow, hue = ("▲", _HIGH) if effect > 0 else ("▼", _LOW)
    opacity = round(170 * effect**2)
    return Cell(f"{arrow} {text}" if abs(effect) >= _MARKED else text, f"{hue}{opacity:02x}")
