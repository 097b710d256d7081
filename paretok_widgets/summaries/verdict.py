"""The answer in plain words. It keeps two questions apart: are there groups, and how sure is k?"""

import numpy as np

from .. import tuning
from ..methods.auto.steps import AutoRun
from ..methods.run import Run
from ..methods.thesis import steps as thesis
from ..options import Options
from .wording import counted, listed, percent

_MOST_RIVALS = 3  # that are named with their shares; more would bury the answer
_MOST_SIZES = 6  # that are listed; of more clusters, the range is easier to take in
_MAJORITY = 0.5  # of the vote: a k with more outweighs all others together, and is "likely"


def sentence(run: Run, sizes: np.ndarray, options: Options) -> str:
    """State what was found, in what sizes, and how strong the evidence for it is."""
    if len(sizes) != run.k:
        return _by_hand(run, sizes, options.k_range)
    found = _found(run, sizes, options)
    if options.k and not options.k_range:
        return f"{found} This k was chosen by hand, and the search agrees."
    return found


def _found(run: Run, sizes: np.ndarray, options: Options) -> str:
    if len(run.partitions) == 1 and (options.min_size or 1) > 1:
        return f"No split (k = 1) leaves {options.min_size:,} rows in each cluster: lower min_size."
    if len(run.partitions) == 1:
        return "No cluster structure (k = 1): all rows are equal."
    count = f"At least {run.k}" if run.at_edge else f"{run.k}"
    edge = "; that is the edge of the range searched, so raise k_max" if run.at_edge else ""
    if not isinstance(run, AutoRun):
        return (
            f"{count} clusters by the thesis method: this cut lies "
            f"{run.scores[run.k - 2]:,.1f} standard deviations from the same cut of uniform "
            f"data{edge}."
        )
    if run.k == 1:
        return f"{_undivided(run, options)} {_best_division(run)}"
    return (
        f"{count} {_kind(run)} of {_sizes(sizes)} rows{edge}. "
        f"One cloud would seldom show such gaps (p = {run.p_value:.2g}). {_certainty(run)}"
        f"{_without_min_size(run)}"
    )


def _kind(run: AutoRun) -> str:
    return "separated clusters" if run.separated else "overlapping groups"


def _certainty(run: AutoRun) -> str:
    if not run.votes.were_cast:
        return "No candidate could be scored, so the count is uncertain."
    if run.votes.is_firm:
        word = "firm"
    elif run.scores.max() > _MAJORITY:
        word = "likely"
    else:
        word = "uncertain"
    return f"The count is {word}: k = {run.k} {_share(run, run.k)}{_would_also_fit(run)}."


def _share(run: AutoRun, k: int) -> str:
    if not run.votes.were_cast:
        return "has no score, as no candidate was shortlisted"
    return f"has {percent(run.scores[k - 1])} of the vote"


def _would_also_fit(run: AutoRun) -> str:
    rivals = run.votes.alternatives
    return f", and {_with_shares(run, rivals)} would also fit" if rivals else ""


def _with_shares(run: AutoRun, ks: tuple[int, ...]) -> str:
    named = [f"{k} ({percent(run.scores[k - 1])})" for k in ks[:_MOST_RIVALS]]
    if rest := len(ks[_MOST_RIVALS:]):
        named.append(counted(rest, "other"))
    return listed(named, "or")


def _undivided(run: AutoRun, options: Options) -> str:
    p = f"(p = {run.p_value:.2g})"
    if run.too_small:
        return (
            f"No split (k = 1) keeps to min_size={options.min_size}: the rows are not one cloud "
            f"{p}, but a {_short_groups(run)} beside a single larger one."
        )
    if run.has_groups:
        return f"No split (k = 1): the rows are not one cloud {p}, but no candidate parts them."
    if len(run.rows) < tuning.ROWS_TO_TELL:
        return (
            f"Too few rows to tell (k = 1): {len(run.rows)} rows show only very plain "
            f"clusters, and these show none {p}."
        )
    return (
        "No cluster structure (k = 1): the rows form one cloud, with no plainer gaps than evenly "
        f"scattered points often have {p}."
    )


def _short_groups(run: AutoRun) -> str:
    groups = "a group" if len(run.too_small) == 1 else f"{len(run.too_small)} groups"
    return f"search without it finds {groups} of only {_sizes(np.array(run.too_small))} rows"


def _without_min_size(run: AutoRun) -> str:
    return f" min_size had a say: a {_short_groups(run)}." if run.too_small else ""


def _best_division(run: AutoRun) -> str:
    k = run.best_k
    sizes = np.bincount(run.partitions[k - 1][run.nearest])
    return (
        f"To divide the rows anyway, choose k = {k}: segments of {_sizes(sizes)} rows. It "
        f"{_share(run, k)}{_would_also_fit(run)}."
    )


def _by_hand(run: Run, sizes: np.ndarray, ks: range) -> str:
    k = len(sizes)
    how = f"the best k from {min(ks)} to {max(ks)}" if ks else "with k chosen by hand"
    against = _against_search(run, k, ks) if isinstance(run, AutoRun) else _against_thesis(run, k)
    return f"{counted(k, 'segment')} of {_sizes(sizes)} rows, {how}. {against}"


def _against_search(run: AutoRun, k: int, ks: range) -> str:
    if run.k > 1:
        found = (
            f"The search found {run.k} {_kind(run)} (p = {run.p_value:.2g}), and that k "
            f"{_share(run, run.k)}."
        )
    elif run.has_groups:
        found = f"The search found gaps (p = {run.p_value:.2g}), but none that it could cut at."
    else:
        found = (
            f"The search found no cluster structure (p = {run.p_value:.2g}), so these may be mere "
            "slices of one cloud."
        )
    if k == 1:
        return found
    rivals = tuple(other for other in run.votes.near(k) if other in ks)
    close = f", not far ahead of {_with_shares(run, rivals)}" if rivals else ""
    return f"{found} k = {k} {_share(run, k)}{close}."


def _against_thesis(run: Run, k: int) -> str:
    score = run.scores[k - 2] if k > 1 else np.nan
    own = f"this one lies {score:,.1f}" if np.isfinite(score) else f"k = {k} has no such score"
    return (
        f"The thesis method chose {run.k}, whose cut lies {run.scores[run.k - 2]:,.1f} standard "
        f"deviations from the same cut of uniform data; {own}."
    )


def after_edits(sizes: np.ndarray, search: str, edits: list[str]) -> str:
    """State the present clusters, and then how they came about."""
    now = f"{counted(len(sizes), 'cluster')} of {_sizes(sizes)} rows, edited by hand."
    return " ".join([now, f"At first: {search}", *edits])


def why_no_more(run: Run, options: Options) -> str:
    """Say what stands in the way of a k beyond those that were searched."""
    usual = tuning.K_MAX if isinstance(run, AutoRun) else thesis.K_MAX
    if len(run.partitions) >= options.reach(usual):
        return " For more, search again with a larger k_max."
    if (options.min_size or 1) > 1:
        return f" No finer partition was found that keeps to min_size={options.min_size}."
    return " The rows allow no more: too few of them differ."


def _sizes(sizes: np.ndarray) -> str:
    if len(sizes) > _MOST_SIZES:
        return " to ".join(f"{size:,}" for size in np.unique([sizes.min(), sizes.max()]))
    return listed([f"{size:,}" for size in sizes])
