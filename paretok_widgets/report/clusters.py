"""The sections on who the clusters are."""

from html import escape

import numpy as np
import pandas as pd

from ..plots.cluster_map import cluster_map
from ..plots.grid import KEY, grid_html, grids, title
from ..plots.palette import colour
from ..plots.scene import Plane, Scene
from ..summaries import descriptions
from ..summaries.clustering import Clustering
from ..summaries.rules import Rule
from ..summaries.wording import counted, percent
from .markup import bullets, figure, folded, paragraph, scrolling, section, table

_TYPICAL_COLUMNS, _MOST_TRAITS = 6, 100


def portraits(result: Clustering) -> str:
    if result.k == 1:
        return ""
    contrasts, used, cards = result.contrasts, list(result.data.columns), []
    for each, (main, also) in zip(
        descriptions.describe(result), descriptions.portraits(contrasts), strict=True
    ):
        traits = contrasts.telling(True, [each.cluster], _TYPICAL_COLUMNS)
        columns = dict.fromkeys(contrasts.traits[trait].column for trait in traits)
        names = used if len(used) <= _TYPICAL_COLUMNS else [c for c in columns if c in each.typical]
        size = f"{counted(each.size, 'row')}, {percent(each.size / result.sizes.sum())}"
        phrases = [*main, *(f"{phrase}, though that column had no say" for phrase in also)]
        cards.append(
            f'<article style="border-color:{colour(each.cluster)}">'
            f"<h3>Cluster {each.cluster} <small>{size}</small></h3>"
            f"{bullets(phrases)}{_rule(each.rule)}"
            f"{folded('Typical rows', _rows(each.typical[names], each.typical_names))}</article>"
        )
    check = "Each rule was made from half of the rows at most, and checked on the other half."
    return section("Who is in each cluster", *cards, paragraph(check, "hint"))


def _rule(rule: Rule) -> str:
    if not rule.conditions:
        return paragraph("No short rule picks it out.", "hint")
    check = (
        "There are too few rows to check it."
        if np.isnan(rule.precision + rule.recall)
        else f"It finds {percent(rule.recall)} of the cluster (recall), and "
        f"{percent(rule.precision)} of the rows that it finds belong to it (precision)."
    )
    conditions = " and ".join(f"<strong>{escape(str(each))}</strong>" for each in rule.conditions)
    return f"<p>Rule of thumb: {conditions}</p>{paragraph(check, 'hint')}"


def _rows(frame: pd.DataFrame, names: tuple[str, ...]) -> str:
    """The rows side by side, so that long column names have room."""
    rows = ([name, *map(_cell, cells)] for name, cells in frame.items())
    return table(["Row", *names], rows)


def _cell(value: object) -> str:
    return "–" if pd.isna(value) else f"{value:.7g}" if isinstance(value, float) else str(value)


def profile(result: Clustering, *markup: str) -> str:
    """The section on what sets the clusters apart, which ends with `markup`."""
    main, every = grids(result.contrasts), grids(result.contrasts, _MOST_TRAITS)
    few, more = ("".join(scrolling(grid_html(grid)) for grid in each) for each in (main, every))
    rest = folded("More columns", more) * (len(more) > len(few))
    return section(title(main), few, paragraph(KEY, "hint"), rest, *markup)


def rows_map(scene: Scene, plane: Plane | None) -> str:
    flattened = max(plane or scene.plane) >= scene.width > 1
    guide = "Each dot is a row, and similar rows lie close together."
    guide += flattened * (
        " The axes are blends of all the columns used, so clusters that overlap in this flat view "
        "may still be apart."
    )
    guide += " Ringed dots lie far from the rest of their cluster." * bool(scene.outliers.any())
    return figure(cluster_map(scene, scene.result, plane), paragraph(guide))


def card(result: Clustering, each: descriptions.Description) -> str:
    return paragraph(each.sentence) + _rule(each.rule)
