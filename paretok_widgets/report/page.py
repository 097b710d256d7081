"""The report's frame, and the order of its sections: the answer first, and the method last."""

from html import escape
from importlib.resources import files

import numpy as np

from ..plots.scene import Plane, Scene
from ..summaries.clustering import Clustering
from ..summaries.comparison import Agreement
from ..summaries.stability import Stability
from ..summaries.wording import counted
from . import clusters, evidence
from .markup import paragraph, section

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_REUSE = """result.save("segments.paretok")

model = pk.load("segments.paretok")
model.predict(new)  # each row's cluster
model.novel(new)  # unlike any seen?"""


def html_report(
    result: Clustering,
    stability: Stability | None = None,
    agreement: Agreement | None = None,
    plane: Plane | None = None,
    code: str = "",
    title: str | None = None,
) -> str:
    """Return the page. `plane` picks the axes of its map, and `code` reproduces the result."""
    if stability is not None and not np.array_equal(stability["size"], result.sizes):
        raise ValueError("The stability that was given is that of another result.")
    path = result.data.cells.path
    source = path.name if path else counted(result.data.n_rows, "row")
    title = (
        title or f"{counted(result.k, 'cluster') if result.k > 1 else 'No clusters'} in {source}"
    )
    title += " (k chosen by hand)" * result.by_hand
    checked = "" if stability is None else f"{stability.verdict} {stability.k_verdict}"
    sections = [
        clusters.portraits(result),
        clusters.profile(result, clusters.rows_map(Scene(result), plane)),
        evidence.trust(result, stability),
        evidence.comparison(agreement) if agreement else "",
        evidence.choice(result),
        section("What was used", *map(paragraph, result.notes)),
        section(
            "Using the clusters again",
            paragraph(
                "The clusters can be saved, and new rows sorted into them without a new search."
            ),
            *(f"<pre>{escape(text)}</pre>" for text in (code, _REUSE) if text),
        ),
    ]
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{escape(title)}</title>
<style>{files(__package__).joinpath("style.css").read_text("utf-8")}</style>
</head>
<body>
<h1>{escape(title)}</h1>
{paragraph(result.verdict, "lead")}
{paragraph(checked, "lead")}
{paragraph(evidence.glossary(result), "hint")}
{"".join(sections)}
</body>
</html>
"""
