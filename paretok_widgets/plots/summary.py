"""The picture of a result, alone and with its verdict."""

from base64 import b64encode
from html import escape

from ..summaries.clustering import Clustering
from ..summaries.wording import PLAIN_TEXT
from . import charts
from .drawing import Drawing
from .figure import Picture, render
from .flow import flow
from .grid import grids
from .poster import render_poster
from .rivals import front_with
from .scene import Plane, Scene

_CAPTION = "The clusters, the Pareto front and the evidence by k"


def summary_figure(result: Clustering, plane: Plane | None = None) -> Picture:
    """Draw the clusters and what sets them apart, under the verdict."""
    rows = charts.clusters(Scene(result), result.k, plane)
    rows = rows._replace(note=rows.note or "Each dot is a row. Similar rows lie close together.")
    return render_poster([rows], grids(result.contrasts), result.verdict)


def evidence_figure(result: Clustering) -> Picture:
    """Draw the Pareto front, the evidence by k, and how rows move as k grows."""
    votes = charts.evidence(result.whole, result.whole.k)
    return render([front_with(result), votes, flow(result)], result.verdict)


def summary_drawings(scene: Scene, k: int, plane: Plane | None = None) -> list[Drawing]:
    result = scene.result
    rows = charts.clusters(scene, k, plane)
    if result.origin:
        return [rows, front_with(result), charts.evidence(result.whole, result.whole.k)]
    return [rows, charts.front(result, k), charts.evidence(result, k)]


def notebook_bundles(result: Clustering) -> list[dict[str, str]]:
    """Return a result's outputs in a notebook: the words, then the picture.

    They are apart so that a notebook's diffs and tests can read the words without the pixels.
    """
    picture = render_poster(summary_drawings(Scene(result), result.k), grids(result.contrasts))
    words = {"text/plain": str(result), "text/html": summary_html(result)}
    return [words, picture_bundle(picture, _CAPTION)]


def picture_bundle(picture: Picture, caption: str) -> dict[str, str]:
    return {"text/plain": caption, "image/png": b64encode(picture.png()).decode()}


def summary_html(result: Clustering, picture: Picture | None = None) -> str:
    image = ""
    if picture:
        source = data_url(picture.png(), "image/png")
        image = f'<img alt="{_CAPTION}" style="max-width:100%" src="{source}">'
    return (
        f'<div class="{PLAIN_TEXT}">'
        f'<p style="font-size:1.2em"><strong>{escape(result.verdict)}</strong></p>'
        f"{image}<p>{escape(' '.join(result.notes))}</p></div>"
    )


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
