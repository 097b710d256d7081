"""Repeats the runs of the thesis's two tables."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from tqdm import tqdm

from .. import datasets
from ..api import find_k
from ..frontend import notice_stream
from ..result import Result

CUT_FAILED = "fail.MST"


@cache
def _published() -> pd.DataFrame:
    table = datasets.published()
    return table.assign(answer=table["answer"].where(table["published_k"].notna(), CUT_FAILED))


def recipe(run: str) -> tuple[np.ndarray, np.ndarray, dict[str, Any]]:
    """Return a published run's points, their true labels and its keywords for `find_k`.

    >>> recipe("11a")[2]
    {'method': 'thesis', 'n_neighbors': 5, 'n_sim': 400, 'k_max': 6}
    """
    table = _published()
    if str(run) not in table.index:
        raise ValueError(f"The thesis has no run {run!r}. Choose from {', '.join(table.index)}.")
    row = table.loc[str(run)]
    counts = {name: int(row[name]) for name in ("n_neighbors", "n_sim", "k_max")}
    return *datasets.thesis(row["dataset"]), {"method": "thesis", **counts}


def repeat(run: str, seed: int = 0) -> Result:
    """Run the thesis method with the settings of a published run."""
    points, _, keywords = recipe(run)
    return find_k(points, **keywords, random_state=seed, progress=False)


def repeat_all(seed: int = 0) -> tuple[dict[str, Result], dict[str, Result]]:
    """Return every published run's result by the thesis method, and by the default method."""
    thesis: dict[str, Result] = {}
    default: dict[str, Result] = {}
    runs_by_dataset = _published().groupby("dataset", sort=False).groups.items()
    for name, runs in tqdm(runs_by_dataset, desc="Clustering", file=notice_stream(), leave=False):
        default |= dict.fromkeys(runs, find_k(datasets.thesis(name)[0], progress=False))
        thesis |= {run: repeat(run, seed) for run in runs}
    return thesis, default


def outcome(result: Result, truth: np.ndarray) -> str:
    """Word a result as the thesis does: "k = 3", "k ≥ 5" at the edge of the range, or "fail.MST".

    The last means that the cut at the true k is not the true partition, whichever k was chosen.
    """
    true_k = len(set(truth))
    if len(set(zip(truth, result.labels_at(true_k), strict=True))) > true_k:
        return CUT_FAILED
    return f"k {'≥' if result.at_edge else '='} {result.k}"


def outcomes_by_seed(runs: Iterable[str], seeds: Iterable[int]) -> pd.DataFrame:
    """Return the outcome of each run (rows) under each seed (columns)."""
    seeds = list(seeds)
    rows = {
        run: {f"seed {seed}": outcome(repeat(run, seed), recipe(run)[1]) for seed in seeds}
        for run in runs
    }
    return pd.DataFrame.from_dict(rows, orient="index").rename_axis("run")


def tally(answers: Iterable[str]) -> str:
    """Count answers, the commonest first.

    >>> tally(["k = 3", "k = 2", "k = 2"])
    'k = 2 (2), k = 3 (1)'
    """
    return ", ".join(f"{answer} ({n})" for answer, n in Counter(sorted(answers)).most_common())


def results_table(
    thesis: dict[str, Result], default: dict[str, Result], by_seed: pd.DataFrame
) -> pd.DataFrame:
    """Set each run's published outcome beside the thesis method's and the default method's."""
    rows = _published().loc[list(thesis)]
    return pd.DataFrame(
        {
            "data": rows["fidelity"],
            "N": rows["n_points"],
            "dim": rows["dimensions"],
            "L": rows["n_neighbors"],
            "n_sim": rows["n_sim"],
            "true k": rows["true_k"],
            "published": rows["answer"],
            "repeated": [outcome(thesis[run], recipe(run)[1]) for run in rows.index],
            "over seeds": [tally(by_seed.loc[run]) for run in rows.index],
            "default": [default[run].k for run in rows.index],
        }
    )


def agreement(table: pd.DataFrame, by_seed: pd.DataFrame) -> pd.DataFrame:
    """Count the rows of `results_table` that agree, by the fidelity of their data."""
    truth = "k = " + table["true k"].astype(str)
    hits = by_seed.loc[table.index].eq(table["published"], axis="index")
    facts = pd.DataFrame(
        {
            "rows": True,
            "as published, in this run": table["repeated"] == table["published"],
            "as published, under most seeds": hits.mean(axis="columns") > 0.5,
            "as published, under some seed": hits.any(axis="columns"),
            "true k, published": table["published"] == truth,
            "true k, in this run": table["repeated"] == truth,
            "true k, default method": table["default"] == table["true k"],
        }
    )
    counts = facts.groupby(table["data"]).sum().T
    return counts.assign(all=counts.sum(axis="columns"))


def disagreements(table: pd.DataFrame, by_seed: pd.DataFrame) -> pd.DataFrame:
    """List the rows of `results_table` that differ from the thesis, each with its likely cause."""
    rows = table.loc[table["repeated"] != table["published"], ["data", "published", "repeated"]]
    seeds = by_seed.loc[rows.index].eq(rows["published"], axis="index").sum(axis="columns")
    cause = np.select(
        [rows["data"] != "exact", seeds > 0], ["other points", "the seed"], "unexplained"
    )
    return rows.assign(**{"seeds as published": seeds, "cause": cause})
