"""What sets the clusters apart, as a tinted table. Like a `Drawing`, it is plain data."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from ..summaries.contrasts import Contrasts
from ..summaries.wording import percent
from .palette import colour

KEY = "Averages, and shares of rows for categories. ▲ is well above all rows and ▼ well below."
LEFT_OUT = "Left out of the clustering"
_ACROSS = 10  # clusters side by side
_USED, _LEFT_OUT = 10, 4  # traits to show
_MARKED, _FULL_TINT = 0.5, 2  # standard deviations
_HIGH, _LOW = "#d6604d", "#4393c3"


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


def grids(contrasts: Contrasts, most: int | None = None) -> list[Grid]:
    """Return a grid for each ten clusters, with the few traits that tell most about those.

    Given the `most` to show of each kind, it has all traits in the user's order instead.
    """
    every = range(len(contrasts.sizes))
    found = []
    for clusters in (every[start : start + _ACROSS] for start in every[::_ACROSS]):
        traits = [
            sorted(contrasts.ranked(used)[:most])
            if most
            else contrasts.telling(used, clusters, few)
            for used, few in ((True, _USED), (False, _LEFT_OUT))
        ]
        rows = ([_row(contrasts, trait, clusters) for trait in part] for part in traits)
        found.append(Grid(clusters, _sizes(contrasts.sizes, clusters), *rows))
    return found


def title(found: Sequence[Grid]) -> str:
    return "What sets the clusters apart" if len(found[0].clusters) > 1 else "The rows on average"


def _sizes(sizes: np.ndarray, clusters: range) -> list[Row]:
    shown = [*sizes[clusters], sizes.sum()]
    texts = {
        "Rows": [f"{size:,}" for size in shown],
        "Share of rows": [percent(size / sizes.sum()) for size in shown],
    }
    return [Row(name, [_cell(text) for text in each]) for name, each in texts.items()]


def _row(contrasts: Contrasts, trait: int, clusters: range) -> Row:
    cells = [_cell(contrasts.text(trait, c), contrasts.effects[trait, c]) for c in clusters]
    return Row(contrasts.traits[trait].name, [*cells, _cell(contrasts.text(trait))])


def _cell(text: str, effect: float = 0) -> Cell:
    arrow, hue = ("▲", _HIGH) if effect > 0 else ("▼", _LOW)
    opacity = round(170 * min(abs(effect) / _FULL_TINT, 1))
    return Cell(f"{arrow} {text}" if abs(effect) >= _MARKED else text, f"{hue}{opacity:02x}")


def swatch(cluster: int) -> str:
    """A dot of the cluster's colour, as markup."""
    return f'<span style="color:{colour(cluster)}" aria-hidden="true">●</span>'


def grid_html(grid: Grid) -> str:
    """Lay a grid out as a table of the class `pk-grid`."""
    heads = "".join(f"<th>{swatch(cluster)}&nbsp;{cluster}</th>" for cluster in grid.clusters)
    divider = f'<tr class="pk-divider"><th colspan="{len(grid.clusters) + 2}">{LEFT_OUT}</th></tr>'
    return (
        f'<table class="pk-grid"><thead><tr><th>Cluster</th>{heads}<th>All</th></tr></thead><tbody>'
        f"{_rows_html(grid.sizes + grid.used)}"
        f"{divider * bool(grid.left_out)}{_rows_html(grid.left_out)}</tbody></table>"
    )


def _rows_html(rows: list[Row]) -> str:
    return "".join(
        f'<tr><th scope="row"><div>{escape(row.name)}</div></th>'
        + "".join(f'<td style="background:{tint}">{escape(text)}</td>' for text, tint in row.cells)
        + "</tr>"
        for row in rows
    )
