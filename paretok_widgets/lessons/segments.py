"""The exercise on judging segments by an outcome that had no say in them."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

from ..result import Result
from .answers import Miss, one_number, require

# The largest kind loses the most subscribers, and the smallest the greatest share of its own.
_KINDS = pd.DataFrame(
    {"size": [240, 120, 60], "hours": [12, 30, 10], "bill": [20, 45, 50], "risk": [0.25, 0.05, 0.5]}
)
_KIND_OF_ROW = np.random.default_rng(0).permutation(_KINDS.index.repeat(_KINDS["size"]))
_SAME_PARTITION = 0.9  # an adjusted Rand index


def subscribers() -> pd.DataFrame:
    """Simulated subscribers: weekly `hours`, monthly `bill`, and whether they have `churned`."""
    rng = np.random.default_rng(1)
    kinds = _KINDS.loc[_KIND_OF_ROW]
    columns = {
        "hours": rng.normal(kinds["hours"], 2.5).round(2),
        "bill": rng.normal(kinds["bill"], 4).round(2),
        "churned": rng.binomial(1, kinds["risk"]),
    }
    return pd.DataFrame(columns)


def riskiest_segment(segments: Any, cluster: Any, rate: Any) -> str:
    _require_fair(segments)
    churned = subscribers()["churned"].groupby(segments.labels)
    rates = churned.mean()
    counts = churned.sum()
    named = one_number(cluster, "Give the cluster as one number, its label.")
    require(named in rates.index, f"The labels run from 0 to {segments.k - 1}.")
    if named != rates.idxmax():
        require(named != counts.idxmax(), "That cluster loses the most, but how large is it?")
        raise Miss("Another cluster loses a greater share. Take the mean of `churned` in each.")
    require(
        abs(one_number(rate, "Give the rate as one number.") - rates.max()) <= 0.006,
        "The cluster is right. Its rate is the share of its own rows that churned, from 0 to 1.",
    )
    return (
        f"It loses {rates.max():.0%}, against {counts.sum() / len(_KIND_OF_ROW):.0%} of all. "
        "That counts as evidence, since the segments were made without the outcome."
    )


def _require_fair(segments: Any) -> None:
    require(isinstance(segments, Result), "Pass what pk.find_k returns first.")
    require(len(segments.labels) == len(_KIND_OF_ROW), "Use all the rows of `subscribers`.")
    roles = segments.roles["role"]
    offered = roles.index[roles.isin(["measurement", "category"])]  # whether used or not
    require(
        "churned" not in offered and len(offered) <= 2,
        "find_k was free to use `churned`. An outcome can judge only segments that it had no "
        "chance to shape, so give it the role 'outcome'.",
    )
    require(
        adjusted_rand_score(_KIND_OF_ROW, segments.labels) >= _SAME_PARTITION,
        "Give find_k both hours and bill, with the rows in their order, and let it choose k.",
    )
