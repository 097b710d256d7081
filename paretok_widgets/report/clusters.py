"""The sections on who the clusters are."""

from html import escape

import numpy as np

from ..plots.cluster_map import cluster_map
from ..plots.grid import KEY, Grid, GridRows, grids, title
from ..plots.palette import colour
from ..plots.scene import Plane, Scene
from ..summaries.clustering import Clustering
from ..summaries.descriptions import NO_FACT, Description, describe
from ..summaries.portraits import Portrait
from ..summaries.rules import Rule
from ..summaries.variables import Variable
from ..summaries.wording import counted, listed, percent
from .markup import Markup, bullets, figure, folded, paragraph, section, swatch, table

_TYPICAL_COLUMNS = 6
_MOST_TRAITS = 100
_MOST_MEMBERS = 200  # rows of a table that is small enough to list
_AGAINST = "Each number is set against that of all other rows, or of the clusters that are named."
_HELD_OUT = "A rule is made from half of the rows at most, and checked on the other half."


def portraits(result: Clustering) -> str:
    if result.k == 1:
        return ""
    descriptions = describe(result)
    is_checked = any(each.rule.held_out for each in descriptions)
    hint = f"{_AGAINST} {_HELD_OUT if is_checked else ''} {_row_key(result)}"
    cards = (card(result, each) for each in descriptions)
    return section("Who is in each cluster", paragraph(hint.strip(), "hint"), *cards)


def card(result: Clustering, description: Description) -> str:
    """One cluster, under its number, name and size."""
    cluster = description.cluster
    size = description.size
    share = f"{counted(size, 'row')}, {percent(size / result.sizes.sum())}"
    return (
        f'<article style="border-color:{colour(cluster)}">'
        f"<h3>Cluster {cluster}: {escape(description.name)} <small>{share}</small></h3>"
        f"{card_body(result, description)}</article>"
    )


def card_body(result: Clustering, description: Description) -> str:
    """What sets one cluster apart, its rule, and its typical rows."""
    typical = f"Typical rows: {listed(description.typical_names)}"
    return (
        _facts(description.portrait)
        + _rule(description.rule)
        + folded(typical, _rows(result, description))
    )


def _facts(portrait: Portrait) -> str:
    parts = [] if portrait.told else [bullets([NO_FACT])]
    for view in portrait.told:
        parts += [paragraph(f"{view.opening}:")] if view.rivals else []
        parts.append(bullets(fact.phrase for fact in view.facts))
    also = (f"Among the columns left out, {fact.phrase}." for fact in portrait.left_out[:1])
    return "".join([*parts, *map(paragraph, also)])


def _rule(rule: Rule) -> str:
    if not rule.conditions:
        return paragraph("No short rule picks it out.", "hint")
    check = f"It finds {percent(rule.recall)} of the cluster (recall)"
    if not np.isnan(rule.precision):
        check += (
            f", and {percent(rule.precision)} of the rows that it finds belong to it (precision)"
        )
    if not rule.held_out:
        check += ". The cluster is too small to check that on other rows than it was made from"
    conditions = " and ".join(f"<strong>{escape(str(each))}</strong>" for each in rule.conditions)
    return f"<p>Rule of thumb: {conditions}</p>{paragraph(f'{check}.', 'hint')}"


def _rows(result: Clustering, description: Description) -> str:
    """The rows side by side, so that long column names have room."""
    used = [variable for variable in result.readable.values() if variable.used]
    if len(used) > _TYPICAL_COLUMNS:
        spoken = {fact.variable.name for view in description.portrait.told for fact in view.facts}
        used = [each for each in used if each.name in spoken] or used
    shown = (each.take(description.typical_positions) for each in used[:_TYPICAL_COLUMNS])
    rows = ([each.name, *(_cell(each, value) for value in each.values)] for each in shown)
    return table(["Row", *description.typical_names], rows)


def _cell(variable: Variable, value: float) -> str:
    if variable.levels:
        return variable.levels[int(value)]
    return "–" if np.isnan(value) else variable.form.exact(float(f"{value:.9g}"))


def _row_key(result: Clustering) -> str:
    data = result.data
    if data.name_column:
        return f"Rows are named by {data.name_column}."
    return (
        "" if data.cells.row_numbers is None else "Rows are numbered as a spreadsheet shows them."
    )


def members(result: Clustering) -> str:
    """The section that lists every cluster's rows, if the table is small."""
    if result.data.n_rows > _MOST_MEMBERS or result.k == 1:
        return ""
    heads = {c: f"Cluster {c}: {name}" for c, name in enumerate(result.names)}
    heads[-1] = "In no cluster, for missing values"
    lists = (
        f'<div class="members"><h3>{escape(head)}</h3>{paragraph("; ".join(names))}</div>'
        for cluster, head in heads.items()
        if (names := result.data.row_names(np.flatnonzero(result.labels == cluster)))
    )
    return section("Members", paragraph(_row_key(result), "hint"), *lists)


def profile(result: Clustering, *markup: str) -> str:
    """The section on what sets the clusters apart, which ends with `markup`."""
    rows = GridRows(result)
    main = grids(result, rows=rows)
    few = "".join(_grid_table(grid, result) for grid in main)
    more = "".join(_grid_table(grid, result) for grid in grids(result, _MOST_TRAITS, rows))
    rest = folded("More columns", more) if len(more) > len(few) else ""
    return section(title(main), few, paragraph(KEY, "hint"), rest, *markup)


def _grid_table(grid: Grid, result: Clustering) -> str:
    heads = [
        Markup(f"{swatch(c)}&nbsp;{c}<br><small>{escape(result.names[c])}</small>")
        for c in grid.clusters
    ]
    rows = ([row.name, *row.cells] for row in grid.rows)
    return table(["Cluster", *heads, "All"], rows, "pk-grid")


def rows_map(scene: Scene, plane: Plane | None) -> str:
    flattened = max(plane or scene.plane) >= scene.width > 1
    guide = "Each dot is a row, and similar rows lie close together."
    if flattened:
        guide += (
            " The axes are blends of all the columns used, so clusters that overlap in this flat "
            "view may still be apart."
        )
    if scene.outliers.any():
        guide += " Ringed dots lie far from the rest of their cluster."
    return figure(cluster_map(scene, scene.result, plane), paragraph(guide))
