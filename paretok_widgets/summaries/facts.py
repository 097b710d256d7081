"""A lead put into words, with numbers from all rows. If they do not bear it out, it is dropped."""

from typing import NamedTuple

import numpy as np

from .leads import BULK, Lead, Side
from .readable import FEWEST_ROWS
from .variables import FEW_VALUES, GLANCE_ROWS, MISSING, Variable, without_gaps
from .wording import named, percent

_MOST_LUMPS = 12  # common values that are tried as a cut; rarer ones would part few rows
_LEAST_GAP = 0.05  # between two shares; a reader would take closer ones for the same
_STEPS_IN_RANGE = 10  # at least, so that round ends widen a range by a fifth at most
_SIDES = {  # plain, and comparative
    "plain": {"low": ("low", "lower"), "high": ("high", "higher")},
    "count": {"low": ("few", "fewer"), "high": ("many", "more")},
    "year": {"low": ("early", "earlier"), "high": ("late", "later")},
    "longitude": {"low": ("western", "more western"), "high": ("eastern", "more eastern")},
}
_SPANS = {
    "low": {np.less_equal: "{} or lower", np.less: "below {}"},
    "high": {np.greater_equal: "{} or higher", np.greater: "above {}"},
}


class Fact(NamedTuple):
    variable: Variable
    side: Side
    numbers: str  # that bear it out
    value: str = ""  # the one category or number that it speaks of, if any
    share: float = 1.0  # of the cluster's rows that have that value
    about: str = ""  # the cluster's median, roughly
    bulk: tuple[float, float] = (-np.inf, np.inf)  # the range of a medium cluster
    is_close: bool = False  # whether it is against some clusters only

    @property
    def phrase(self) -> str:
        column = named(self.variable.name)
        value = "missing" if self.value == MISSING else self.value
        if value:
            return f"{column} is {value} for {self.numbers}"
        return f"{side_word(self.variable, self.side, self.is_close)} {column} ({self.numbers})"

    @property
    def level(self) -> str | None:
        """The category that it speaks of, or None if it speaks of numbers."""
        return self.value if self.side == "is" else None

    @property
    def gist(self) -> tuple[str, str]:
        """What a reader takes from it, without the numbers."""
        is_ranked = self.variable.form.answers and not self.level
        return self.variable.name, self.side if is_ranked else self.value or self.side


def side_word(variable: Variable, side: Side, comparative: bool) -> str:
    words = _SIDES.get(variable.form.kind, _SIDES["plain"])
    if side not in words:
        return side
    plain, compared = words[side]
    return compared if comparative else plain


def state(variable: Variable, lead: Lead, own: np.ndarray, others: np.ndarray) -> Fact | None:
    """Word a lead, from the column's values in the cluster and in the rows it is set against."""
    if variable.levels:
        level = variable.levels[lead.level]
        return _is(variable, "is", level, own == lead.level, others == lead.level)
    if lead.side == "is":
        return _is(variable, "is", MISSING, np.isnan(own), np.isnan(others))
    own = without_gaps(own)
    others = without_gaps(others)
    if len(own) < (1 if variable.used else FEWEST_ROWS) or not len(others):
        return None
    form = variable.form
    ways = [_by_median, _by_share]
    if lead.side == "medium":
        ways = [_by_range]
    elif form.kind == "word" or _have_few_values(own, others):  # medians would say little
        ways.reverse()
    for way in ways:
        if fact := way(variable, lead.side, own, others):
            if lead.side == "medium":
                fact = fact._replace(bulk=tuple(np.quantile(own, BULK)))
            return fact._replace(about=_roughly(variable, own))
    return None


def _have_few_values(own: np.ndarray, others: np.ndarray) -> bool:
    return len(np.union1d(own[:GLANCE_ROWS], others[:GLANCE_ROWS])) <= FEW_VALUES


def median(variable: Variable, values: np.ndarray) -> float:
    """Of answers, it is one that was given."""
    # A partition at one place is vectorised, and several times as quick as `np.median`.
    middle = (len(values) - 1) // 2
    parted = np.partition(values, middle)
    lower = float(parted[middle])
    if variable.form.answers or len(values) % 2 == 1:
        return lower
    upper = float(parted[middle + 1 :].min())
    return upper - (upper - lower) / 2


def _roughly(variable: Variable, own: np.ndarray) -> str:
    """Write the median to no more digits than the rows agree on."""
    if variable.form.kind in ("word", "distance"):
        return ""
    middle = median(variable, own)
    scatter = np.ptp(np.quantile(np.sort(own), [0.25, 0.75]))
    if scatter and not variable.form.answers:
        return variable.form.exact(round(middle, -int(np.floor(np.log10(scatter)))))
    return variable.form.text(middle)


def _stands_out(own: np.ndarray, others: np.ndarray) -> bool:
    """Tell whether plainly more of the cluster's rows are marked than of the others."""
    return own.mean() - others.mean() >= _LEAST_GAP


def _is(
    variable: Variable, side: Side, value: str, own: np.ndarray, others: np.ndarray
) -> Fact | None:
    shares = f"{percent(own.mean())} (against {percent(others.mean())})"
    return Fact(variable, side, shares, value, own.mean()) if _stands_out(own, others) else None


def _within(
    variable: Variable, side: Side, span: str, own: np.ndarray, others: np.ndarray
) -> Fact | None:
    shares = f"{percent(own.mean())}, against {percent(others.mean())}"
    return Fact(variable, side, f"{span} for {shares}") if _stands_out(own, others) else None


def _by_median(variable: Variable, side: Side, own: np.ndarray, others: np.ndarray) -> Fact | None:
    ours = median(variable, own)
    theirs = median(variable, others)
    texts = [variable.form.text(each, abs(ours - theirs)) for each in (ours, theirs)]
    if variable.form.answers or texts[0] == texts[1] or (ours > theirs) != (side == "high"):
        return None
    return Fact(variable, side, f"median {texts[0]} against {texts[1]}")


def _by_share(variable: Variable, side: Side, own: np.ndarray, others: np.ndarray) -> Fact | None:
    """Cut at the common value that parts the two best."""
    values, counts = np.unique(np.r_[own, others], return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:_MOST_LUMPS]
    lumps = values[commonest[counts[commonest] >= FEWEST_ROWS]]
    cuts = [(test, lump) for test in (np.equal, *_SPANS[side]) for lump in lumps]
    if not cuts:
        return None
    gaps = [test(own, lump).mean() - test(others, lump).mean() for test, lump in cuts]
    test, lump = cuts[np.argmax(np.round(gaps, 9))]
    text = variable.form.exact(lump)
    marks = (test(own, lump), test(others, lump))
    if test is np.equal:
        return _is(variable, side, text, *marks)
    return _within(variable, side, _SPANS[side][test].format(text), *marks)


def _by_range(variable: Variable, side: Side, own: np.ndarray, others: np.ndarray) -> Fact | None:
    form = variable.form
    low, high = np.quantile(own, BULK, method="nearest")
    are_common = min((np.r_[own, others] == end).sum() for end in (low, high)) >= FEWEST_ROWS
    if form.answers and not are_common:
        return None
    if low == high and are_common:
        return _is(variable, side, form.exact(low), own == low, others == low)
    if low == high:
        return Fact(variable, side, f"median {form.text(low, others.std())}")
    low, high = _rounded_outward(low, high)
    marks = ((low <= values) & (values <= high) for values in (own, others))
    return _within(variable, side, f"{form.exact(low)} to {form.exact(high)}", *marks)


def _rounded_outward(low: float, high: float) -> tuple[float, float]:
    """Widen a range to round ends.

    >>> _rounded_outward(468.2, 531.7), _rounded_outward(2.0, 4.0)
    ((468.0, 532.0), (2.0, 4.0))
    """
    digits = -int(np.floor(np.log10((high - low) / _STEPS_IN_RANGE)))
    ends = np.floor(round(low * 10.0**digits, 6)), np.ceil(round(high * 10.0**digits, 6))
    low, high = (round(float(end) / 10.0**digits, digits) for end in ends)
    return low, high
