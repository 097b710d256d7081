"""The picture of a result, alone and with its verdict."""

from base64 import b64encode
from html import escape

from ..result import Result
from . import charts
from .drawing import Drawing
from .figure import Picture, render
from .scene import Plane, Scene

# Notebook front ends would otherwise typeset a column named "$x$".
PLAIN_TEXT = "tex2jax_ignore mathjax_ignore"


def summary_figure(result: Result, k: int) -> Picture:
    """Draw the clusters at `k`, the Pareto front and the evidence, under the verdict."""
    return render(summary_drawings(Scene(result), k), result.verdict)


def summary_drawings(scene: Scene, k: int, plane: Plane | None = None) -> list[Drawing]:
    result = scene.result
    return [charts.clusters(scene, k, plane), charts.front(result, k), charts.evidence(result, k)]


def notebook_bundle(result: Result) -> dict[str, str]:
    """Return what a notebook shows for a result: the verdict, the picture and the notes."""
    picture = render(summary_drawings(Scene(result), result.k))
    return {"text/plain": str(result), "text/html": summary_html(result, picture)}


def summary_html(result: Result, picture: Picture) -> str:
    return (
        f'<div class="{PLAIN_TEXT}">'
        f'<p style="font-size:1.2em"><strong>{escape(result.verdict)}</strong></p>'
        '<img alt="The clusters, the Pareto front and the evidence by k" style="max-width:100%" '
        f'src="{data_url(picture.png(), "image/png")}">'
        f"<p>{escape(' '.join(result.notes))}</p></div>"
    )


def data_url(content: bytes, media_type: str) -> str:
    return f"data:{media_type};base64,{b64encode(content).decode()}"
