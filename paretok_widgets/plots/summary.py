"""The picture of a result, alone and with its verdict."""

from base64 import b64encode
from html import escape

from ..summaries.clustering import Clustering
from . import charts
from .drawing import Drawing
from .figure import Picture, render
from .scene import Plane, Scene

# Notebook front ends would otherwise typeset a column named "$x$".
PLAIN_TEXT = "tex2jax_ignore mathjax_ignore"
_CAPTION = "The clusters, the Pareto front and the evidence by k"


def summary_figure(result: Clustering, k: int) -> Picture:
    """Draw the clusters at `k`, the Pareto front and the evidence, under the verdict."""
    return render(summary_drawings(Scene(result), k), result.verdict)


def summary_drawings(scene: Scene, k: int, plane: Plane | None = None) -> list[Drawing]:
    result = scene.result
    return [charts.clusters(scene, k, plane), charts.front(result, k), charts.evidence(result, k)]


def notebook_bundles(result: Clustering) -> list[dict[str, str]]:
    """Return a result's outputs in a notebook: the words, then the picture.

    They are apart so that a notebook's diffs and tests can read the words without the pixels.
    """
    picture = render(summary_drawings(Scene(result), result.k))
    return [
        {"text/plain": str(result), "text/html": summary_html(result)},
        {"text/plain": _CAPTION, "image/png": b64encode(picture.png()).decode()},
    ]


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
