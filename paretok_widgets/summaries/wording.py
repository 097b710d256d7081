"""Numbers and lists, written for people."""

from collections.abc import Sequence

import numpy as np

from ..tables.messages import counted as counted

# Notebook front ends would otherwise typeset a column named "$x$".
NO_MATHJAX = "mathjax_ignore"
PLAIN_TEXT = f"tex2jax_ignore {NO_MATHJAX}"
_MOST_LISTED = 12  # names in one sentence; a wide table would fill the page
_MOST_BARE_WORDS = 3  # a longer name of a column reads like a part of the sentence
_MOST_DECIMALS = 6  # beyond them, an exponent is easier than counting zeros
LARGEST_IN_FULL = 1e15  # from here, a float no longer holds every digit
_HALF_PERCENT = 0.005  # a share this near to 0 or 1 would be rounded to none or all


def listed(names: Sequence[str], joiner: str = "and") -> str:
    if len(names) > _MOST_LISTED:
        shown = _MOST_LISTED - 2
        names = [*names[:shown], f"{len(names) - shown:,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def percent(share: float) -> str:
    """Write a share. Only none is 0%, and only all is 100%.

    >>> percent(0.256), percent(0.001), percent(0.999), percent(1)
    ('26%', '<1%', '>99%', '100%')
    """
    if np.isnan(share):
        return "–"
    if 0 < share <= _HALF_PERCENT:
        return "<1%"
    return ">99%" if 1 - _HALF_PERCENT <= share < 1 else f"{share:.0%}"


def amount(value: float, spread: float = 0) -> str:
    """Write three significant digits, or as many as suit a column with this `spread`.

    >>> amount(0.01234), amount(-12345.6), amount(2008.03, spread=0.8), amount(-1e-4, spread=3)
    ('0.0123', '−12,346', '2,008.0', '0.00')
    """
    if np.isnan(value):
        return "–"
    decimals = 2 - _order(value or spread or 100)
    if spread:
        decimals = min(max(decimals, -_order(spread / 3)), max(1 - _order(spread), 2))
    everyday = decimals <= _MOST_DECIMALS and abs(value) < LARGEST_IN_FULL
    digits = max(decimals + _order(value or 1), 2)
    text = f"{value:z,.{max(decimals, 0)}f}" if everyday else f"{value:.{digits}e}"
    return text.replace("-", "−")


def hand_note(k: int, by_hand: bool) -> str:
    return f"k = {k} was chosen by hand." if by_hand else ""


def hand_mark(k: int, by_hand: bool) -> dict[str, int]:
    """Return the column that marks a labelled table whose k was chosen by hand; else none."""
    return {"k_chosen_by_hand": k} if by_hand else {}


def name_mark(labels: np.ndarray, names: Sequence[str]) -> dict[str, np.ndarray]:
    """Return the column of each row's cluster's name, or none if the user gave no `names`."""
    return {"cluster_name": np.array([*names, ""], object)[labels]} if names else {}


def named(name: str) -> str:
    """Put quotes around a column's name if it could pass for a part of the sentence."""
    return f"“{name}”" if len(name.split(" ")) > _MOST_BARE_WORDS or " and " in name else name


def _order(value: float) -> int:
    return int(np.floor(np.log10(abs(value))))
