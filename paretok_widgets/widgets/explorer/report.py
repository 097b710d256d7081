"""A result as one HTML file that needs no network, kernel or script."""

from html import escape

import numpy as np

from ...plots.charts import why_no_votes, window
from ...plots.figure import Picture
from ...plots.summary import summary_html
from ..base import style_sheet
from ..views.html import number, table
from .scene import ExplorerScene, profile_table

_EVIDENCE = {
    "auto": (
        "The search is run on the data and on random subsets of it, and each run votes for its "
        "best k on the front. A k without votes was never the best, but may still be useful."
    ),
    "thesis": "Evidence is the distance from simulated uniform data, in standard deviations.",
}
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def html_report(scene: ExplorerScene, k: int, picture: Picture, code: str) -> str:
    result, run = scene.result, scene.result.run
    head, score = ("Votes", "{:.0%}") if result.method == "auto" else ("Evidence", "{:,.1f}")
    unvoted = why_no_votes(result)
    candidates = table(
        ["k", "Connectivity", "Sum of squares", "On the front", head],
        (
            [
                str(run.ks[i]),
                *map(number, run.objectives[i]),
                "yes" if run.pareto[i] else "",
                score.format(run.scores[i]) if np.isfinite(run.scores[i]) and not unvoted else "",
            ]
            for i in np.flatnonzero(window(result, k))
        ),
    )
    by_hand = f"<p><strong>This report shows k = {k}, which was chosen by hand.</strong></p>"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>How many clusters?</title>
{style_sheet()}
</head>
<body class="pk pk-report">
<h1>How many clusters?</h1>
{by_hand * (k != result.k)}{summary_html(result, picture)}
<h2>The clusters</h2>
<div>{profile_table(scene, k)}</div>
<h2>The candidates</h2>
<p>Connectivity counts near neighbours that a partition separates. The sum of squares measures
how far rows lie from their cluster’s centre. A candidate is on the front when no other beats it
on both. {unvoted or _EVIDENCE[result.method]}</p>
{candidates}
<h2>To reproduce</h2>
<pre>{escape(code)}</pre>
</body>
</html>
"""
