"""The report's frame, and the order of its sections: the findings first, and the method last."""

from html import escape
from importlib.resources import files

import numpy as np

from ..plots.scene import Plane, Scene
from ..summaries.clustering import Clustering
from ..summaries.comparison import Agreement
from ..summaries.stability import Stability
from . import clusters, discretion, evidence, opening, outcomes
from .markup import paragraph, section

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_REUSE = """result.save({name!r})

model = pk.load({name!r})
model.apply(new)  # the new rows, each with its cluster"""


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
    title = title or opening.default_title(result)
    found, withheld = discretion.outcomes(result)
    sections = [
        opening.first_screen(result, found, stability),
        clusters.portraits(result),
        clusters.profile(result, clusters.rows_map(Scene(result), plane)),
        outcomes.details(result, found, withheld),
        evidence.trust(result, stability),
        evidence.comparison(agreement) if agreement else "",
        evidence.choice(result),
        section("What was used", *map(paragraph, [*discretion.notes(result), discretion.PROMISE])),
        _reuse(result, code),
        clusters.members(result),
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
{"".join(sections)}
</body>
</html>
"""


def _reuse(result: Clustering, code: str) -> str:
    texts = code, _REUSE.format(name=f"{result.data.stem}.paretok")
    return section(
        "Using the clusters again",
        paragraph("The clusters can be saved, and new rows sorted into them without a new search."),
        *(f"<pre>{escape(text)}</pre>" for text in texts if text),
    )
