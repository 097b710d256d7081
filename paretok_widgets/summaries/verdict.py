"""The answer in plain words."""

import numpy as np

from ..methods.auto import tuning
from ..methods.auto.steps import AutoRun
from ..methods.run import Run
from ..methods.thesis import steps as thesis
from ..options import Options
from .wording import MOST_NAMES, counted, listed, percent

_WHAT_NEXT = (
    " To divide the rows anyway, choose a number of segments by hand, such as k=3. To look "
    "further, try other columns."
)


def sentence(run: Run, sizes: np.ndarray, options: Options) -> str:
    """State what was found, in what sizes, and how strong the evidence for it is."""
    if options.k and options.k != run.k:
        return _by_hand(run, sizes)
    if options.k:
        return f"{_found(run, sizes, options)} This k was chosen by hand, and the search agrees."
    return _found(run, sizes, options) + _WHAT_NEXT * (run.k == 1 < len(run.partitions))


def _found(run: Run, sizes: np.ndarray, options: Options) -> str:
    least = "At least " * run.at_edge
    edge = "; that is the edge of the range searched, so raise k_max" * run.at_edge
    if len(run.partitions) == 1 and (options.min_size or 1) > 1:
        return f"No split (k = 1) leaves {options.min_size:,} rows in each cluster: lower min_size."
    if len(run.partitions) == 1:
        return "No cluster structure (k = 1): all rows are equal."
    if not isinstance(run, AutoRun):
        return (
            f"{least}{run.k} clusters by the thesis method: this cut lies "
            f"{run.scores[run.k - 2]:,.1f} standard deviations from the same cut of uniform "
            f"data{edge}."
        )
    if run.k == 1:
        return _one_cloud(run)
    others = [str(k) for k in run.alternatives]
    also = f"; {listed(others, 'or')} would also fit" if others else ""
    return f"{least}{run.k} {_kind(run)} of {_sizes(sizes)} rows, {_evidence(run)}{also}{edge}."


def _kind(run: AutoRun) -> str:
    return "separated clusters" if run.separated else "overlapping groups"


def _evidence(run: AutoRun) -> str:
    return f"on {'clear' if run.clear else 'weak'} evidence (p = {run.p_value:.2g})"


def _one_cloud(run: AutoRun) -> str:
    if len(run.rows) < tuning.FEW:
        return (
            f"Too few rows to tell (k = 1): {len(run.rows)} rows show only very plain "
            f"clusters, and these show none (p = {run.p_value:.2g})."
        )
    return (
        "No cluster structure (k = 1): the rows form one cloud, and split no better than "
        f"simulated clouds of the same shape (p = {run.p_value:.2g})."
    )


def _by_hand(run: Run, sizes: np.ndarray) -> str:
    k = len(sizes)
    against = _against_search(run, k) if isinstance(run, AutoRun) else _against_thesis(run, k)
    return f"{counted(k, 'segment')} of {_sizes(sizes)} rows, with k chosen by hand. {against}"


def _against_search(run: AutoRun, k: int) -> str:
    if run.k == 1:
        return (
            f"The search found no cluster structure (p = {run.p_value:.2g}), so these may be mere "
            "slices of one cloud."
        )
    # A score is no share of the runs: each gives part of a vote to any k that nearly wins.
    support = f"{percent(run.scores[k - 1])} support" if run.scores[k - 1] else "no votes"
    return f"The search found {run.k} {_kind(run)}, {_evidence(run)}; k = {k} got {support}."


def _against_thesis(run: Run, k: int) -> str:
    score = run.scores[k - 2] if k > 1 else np.nan
    own = f"this one lies {score:,.1f}" if np.isfinite(score) else f"k = {k} has no such score"
    return (
        f"The thesis method chose {run.k}, whose cut lies {run.scores[run.k - 2]:,.1f} standard "
        f"deviations from the same cut of uniform data; {own}."
    )


def after_split(sizes: np.ndarray, cluster: int, parts: int, outer: str, inner: str) -> str:
    """Join the verdicts from before a split and from inside its cluster."""
    new = [str(label) for label in (cluster, *range(len(sizes) - parts + 1, len(sizes)))]
    outcome = f"was split into {listed(new)}" if parts > 1 else "stays whole"
    return (
        f"{counted(len(sizes), 'cluster')} of {_sizes(sizes)} rows: cluster {cluster} {outcome}. "
        f"Inside it: {inner} Before that: {outer}"
    )


def why_no_more(run: Run, options: Options) -> str:
    """Say what stands in the way of a k beyond those that were searched."""
    usual = tuning.K_MAX if isinstance(run, AutoRun) else thesis.K_MAX
    if len(run.partitions) >= options.reach(usual):
        return " For more, search again with a larger k_max."
    if (options.min_size or 1) > 1:
        return f" No finer partition was found that keeps to min_size={options.min_size}."
    return " The rows allow no more: too few of them differ."


def _sizes(sizes: np.ndarray) -> str:
    if len(sizes) > MOST_NAMES // 2:
        return " to ".join(f"{size:,}" for size in np.unique([sizes.min(), sizes.max()]))
    return listed([f"{size:,}" for size in sizes])
