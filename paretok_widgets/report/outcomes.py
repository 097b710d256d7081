"""The section on how the clusters differ in their outcomes."""

from collections.abc import Sequence

import numpy as np

from ..summaries.clustering import Clustering
from ..summaries.outcomes import Outcome, findings
from ..summaries.wording import listed, percent
from . import discretion
from .markup import bullets, paragraph, section, table

_KEY = (
    "The interval is where the rate or mean of more rows like these probably lies. A cluster's "
    "share is its part of all cases, or of the column's total."
)


def outcome_section(result: Clustering) -> str:
    """The findings and their tables, or nothing if no column has the role "outcome"."""
    found, withheld = discretion.outcomes(result)
    return details(result, found, withheld, bullets(findings(result, found)))


def details(result: Clustering, found: list[Outcome], withheld: Sequence[str], *markup: str) -> str:
    """The section with a table for each outcome, which starts with `markup`."""
    parts = [_table(result, outcome) for outcome in found]
    parts += [paragraph(_KEY, "hint")] if found else []
    if withheld:
        parts.append(paragraph(f"Too few rows share a value of {listed(withheld)} to show it."))
    return section("Outcomes", *markup, *parts) if parts else ""


def interval(outcome: Outcome, cluster: int) -> str:
    low, high = outcome.low[cluster], outcome.high[cluster]
    return "" if np.isnan(low) else f"{outcome.text(low)} to {outcome.text(high)}"


def _table(result: Clustering, outcome: Outcome) -> str:
    columns = [
        (outcome.name, [f"{cluster}: {name}" for cluster, name in enumerate(result.names)]),
        (outcome.statistic.capitalize(), list(map(outcome.text, outcome.estimate))),
        ("95% interval", [interval(outcome, cluster) or "–" for cluster in range(result.k)]),
        ("Median", list(map(outcome.text, outcome.median))),
        ("Share", list(map(percent, outcome.share))),
        ("Rows", [f"{count:,}" for count in outcome.rows]),
    ]
    heads, cells = zip(*(each for each in columns if set(each[1]) != {"–"}), strict=True)
    return table(heads, zip(*cells, strict=True))
