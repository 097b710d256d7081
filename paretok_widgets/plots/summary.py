"""The picture of a result, alone and with its verdict."""

from base64 import b64encode
from collections.abc import Sequence
from html import escape
from typing import Any

from ..summaries.clustering import Clustering
from ..summaries.distributions import named_columns, telling_columns
from ..summaries.reasons import Reasons, has_reasons
from ..summaries.wording import PLAIN_TEXT, hand_note
from . import charts
from .cluster_map import cluster_map
from .columns import GUIDE, column_charts, column_key
from .drawing import Drawing
from .figure import Picture, render
from .flow import flow
from .grid import grids
from .poster import render_poster
from .reasons import reasons_chart
from .rivals import front_with
from .scene import Plane, Scene
from .silhouettes import silhouette_chart
lazy from .dendrogram import dendrogram_chart

_CAPTION = "The clusters, the Pareto front and the evidence by k"
_MOST_COLUMNS = 24  # in one figure, by default
_MOST_ASKED = 100  # and when they are asked for by name


def summary_figure(result: Clustering, plane: Plane | None = None) -> Picture:
    """Draw the clusters and what sets them apart, under the verdict."""
    rows = cluster_map(Scene(result), result, plane, roomy=True)
    rows = rows._replace(note=rows.note or "Each dot is a row. Similar rows lie close together.")
    return render_poster([rows], grids(result), result.verdict)


def evidence_figure(result: Clustering) -> Picture:
    """Draw the Pareto front, the evidence by k, the reasons, and how rows move as k grows."""
    why = [reasons_chart(Reasons.of(result))] if has_reasons(result) else []
    return render([*_diagnostics(result), *why, flow(result)], result.verdict)


def columns_figure(result: Clustering, keys: Sequence[Any]) -> Picture:
    """Draw the columns with these `keys` by cluster or, given none, those that tell most."""
    every = named_columns(result, keys) or telling_columns(result)
    if keys and len(every) > _MOST_ASKED:
        raise ValueError(f"One figure holds up to {_MOST_ASKED} columns, not {len(every):,}.")
    shown = every if keys else every[:_MOST_COLUMNS]
    heading = "The columns by cluster."
    if len(shown) < len(every):
        heading = f"{len(shown)} of {len(every):,} columns by cluster. Ask for others by name."
    heading += f" {hand_note(result.k, result.by_hand)}"
    across = _across(len(shown))
    return render(column_charts(result, shown), heading, across, column_key(result), GUIDE)


def _across(panels: int) -> int:
    """Return how many of these panels stand side by side."""
    if panels == 4:
        return 2
    return 3 if panels <= 9 else 4


def silhouette_figure(result: Clustering) -> Picture:
    return render([silhouette_chart(result)], hand_note(result.k, result.by_hand))


def dendrogram_figure(result: Clustering) -> Picture:
    return render([dendrogram_chart(result)], hand_note(result.k, result.by_hand))


def reasons_figure(reasons: Reasons) -> Picture:
    return render([reasons_chart(reasons)], reasons.sentence)


def _diagnostics(result: Clustering) -> list[Drawing]:
    return [front_with(result), charts.evidence(result.whole, result.whole.k)]


def notebook_bundles(result: Clustering) -> list[dict[str, str]]:
    """Return a result's outputs in a notebook: the words, then the picture.

    They are apart so that a notebook's diffs and tests can read the words without the pixels.
    """
    drawings = [cluster_map(Scene(result), result), *_diagnostics(result)]
    picture = render_poster(drawings, grids(result))
    words = {"text/plain": str(result), "text/html": _summary_html(result)}
    return [words, picture_bundle(picture, _CAPTION)]


def picture_bundle(picture: Picture, caption: str) -> dict[str, str]:
    return {"text/plain": caption, "image/png": b64encode(picture.png()).decode()}


def _summary_html(result: Clustering) -> str:
    return (
        f'<div class="{PLAIN_TEXT}">'
        f'<p style="font-size:1.2em"><strong>{escape(result.verdict)}</strong></p>'
        f"<p>{escape(' '.join(result.notes))}</p></div>"
    )


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
