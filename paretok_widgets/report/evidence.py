"""The sections on how far the clusters can be trusted, for a reader who knows no statistics."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from .. import tuning
from ..plots import charts
from ..plots.flow import flow
from ..plots.reasons import reasons_chart
from ..plots.rivals import front_with
from ..summaries.clustering import Clustering
from ..summaries.comparison import Agreement
from ..summaries.reasons import Reasons, has_reasons, standing
from ..summaries.stability import Stability
from ..summaries.wording import amount, percent
from . import discretion
from .markup import figure, folded, paragraph, section, table

_MOST_LABELS = 30
_JACCARD = (
    "The analysis was run again on random parts of the table. Overlap (the Jaccard index) says how "
    "closely a cluster came back, on average: 1 is the very same rows. It was lost in a rerun if "
    "the overlap was one half or less."
)
_FLOW = (
    "Each column divides the same rows into one more cluster, and the bands follow the rows. A "
    "natural group stays whole or divides cleanly. Bands that cross mark borders that could as "
    "well be drawn elsewhere."
)
_FRONT = (
    "A good grouping has tight clusters (low on this chart) and keeps close neighbours together "
    "(to the left). More clusters are tighter, but part more neighbours. Each dot is a grouping, "
    "and the best for each number of clusters carries that number. The line joins those that no "
    "other beats on both counts, and is called the Pareto front."
)
_EVIDENCE = {
    "auto": (
        "The search was run on all rows and on random subsets. Each run shared out one vote among "
        "the numbers of clusters, by how well they scored. A share is about the chance that this "
        "is the number of groups, if there are groups. One with a small share may still be useful."
    ),
    "thesis": (
        "Each grouping was set against the same grouping of simulated data that has no clusters. "
        "The taller the stem, the less it looks like chance."
    ),
}
_REASONS = (
    "Each grouping gets points on several measures. A dot to the right is what a measure gives the "
    "first number of clusters beyond the second."
)


def _glossary(result: Clustering) -> str:
    """Explain the words of the verdict."""
    terms = "A cluster is a group of rows that are alike, and k is the number of clusters."
    if result.p_value is None:
        return terms
    return terms + (
        " p is how often, at most, data without any groups would show gaps this plain, so a small "
        "p speaks for real groups. How many there are is a separate question, which a vote "
        f"decides. The count is called firm if it has at least {percent(tuning.FIRM)} of the vote, "
        "and held each time that some rows were left out."
    )


def trust(result: Clustering, stability: Stability | None) -> str:
    parts = [paragraph("The clusters were not checked by running the analysis again.", "hint")]
    if stability is not None:
        words = paragraph(f"{stability.verdict} {stability.k_verdict}")
        parts = [words, overlap_table(stability, result.names)]
    return section(
        "Can it be trusted?",
        paragraph(result.verdict),
        paragraph(_glossary(result), "hint"),
        *parts,
        figure(flow(result), paragraph(_FLOW)),
    )


def overlap_table(stability: Stability, names: Sequence[str] = ()) -> str:
    """Each cluster's scores. A single cluster has none worth showing."""
    heads = [f"{c}: {name}" for c, name in enumerate(names)] or stability.index
    rows = (
        [heads[c], f"{row['size']:,}", f"{row['jaccard']:.2f}", percent(row["lost"]), row["rating"]]
        for c, row in stability.iterrows()
    )
    scores = table(["Cluster", "Rows", "Overlap", "Lost", "Rating"], rows)
    return scores + paragraph(_JACCARD, "hint") if len(stability) > 1 else ""


def cross_table(agreement: Agreement) -> str:
    return _counts(agreement.name, agreement.crosstab.T)


def _counts(name: str, counts: pd.DataFrame) -> str:
    if counts.empty:
        return ""
    shown = counts.loc[counts.index.isin(counts.sum(axis=1).nlargest(_MOST_LABELS).index)]
    rows = ([label, *(f"{n:,}" for n in row)] for label, row in shown.iterrows())
    markup = table([f"{name} by cluster", *counts.columns], rows)
    if len(shown) < len(counts):
        markup += paragraph(f"These are the {len(shown)} largest of {len(counts)} groups.", "hint")
    return markup


def comparison(agreement: Agreement) -> str:
    ring = (
        f"The ring marks the groups of {agreement.name}, and the numbered dots the groupings that "
        "were found. Lower is tighter, and further left parts fewer close neighbours. The next "
        "section says more about this chart."
    )
    counts = discretion.crosstab(agreement.crosstab)
    is_whole = counts.shape == agreement.crosstab.shape
    return section(
        f"Compared with {agreement.name}",
        paragraph(agreement.verdict),
        _counts(agreement.name, counts.T),
        "" if is_whole else paragraph(discretion.PROMISE, "hint"),
        figure(front_with(agreement.result, agreement), paragraph(ring)),
    )


def _why(reasons: Reasons) -> str:
    meanings = table(["Measure", "What it says"], reasons.to_frame()["meaning"].items())
    words = paragraph(f"{_REASONS} {reasons.sentence}")
    return figure(reasons_chart(reasons), words) + folded("What the measures mean", meanings)


def choice(result: Clustering) -> str:
    whole = result.whole
    run = result.run
    head, score = ("Vote", "{:.0%}") if result.method == "auto" else ("Evidence", "{:,.1f}")
    rows = (
        [
            run.ks[i],
            *map(amount, run.objectives[i]),
            "yes" if run.pareto[i] else "",
            score.format(run.scores[i]) if np.isfinite(run.scores[i]) else "",
        ]
        for i in np.flatnonzero(charts.window(whole, whole.k))
    )
    heads = ["k", "Connectivity", "Sum of squares", "On the front", head]
    before = "These are the groupings of the whole table, before any cluster was split or merged."
    return section(
        "How many clusters?",
        paragraph(before) if result.origin else "",
        figure(front_with(result), paragraph(f"{_FRONT} {standing(whole)}")),
        figure(charts.evidence(whole, whole.k), paragraph(_EVIDENCE[result.method])),
        _why(Reasons.of(whole)) if has_reasons(whole) else "",
        folded("The numbers behind these charts", table(heads, rows)),
    )
