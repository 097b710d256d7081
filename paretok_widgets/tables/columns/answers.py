"""Ordered answers: never … always, 18–24 … 65+, or 0, 1, 2, 3+."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from math import inf, nan, nextafter

import numpy as np

from ..spelling import NINES, is_missing
from .categories import Categories, plain_number
from .coding import Coding

_FEWEST = 3  # answers; two have no order that distances could tell from categories
_ROWS_PER_SLIP = 20  # with more answers off a scale, the column is something else
_DEGREES = ("not at all", "not very", "slightly", "somewhat", "moderately", "", "very", "extremely")


def _poles(against: str, towards: str) -> str:
    """Write the scale that runs from one word to its opposite, lowest first."""
    degrees = ("slightly", "somewhat", "mostly", "", "very", "strongly", "extremely", "completely")
    middle = f"neutral, undecided, neither {towards} nor {against}, neither {against} nor {towards}"
    lower = (f"{degree} {against}" for degree in reversed(degrees))
    return ", ".join([*lower, middle, *(f"{degree} {towards}" for degree in degrees)])


_SCALES = [
    [answer.strip() for answer in scale.split(",")]
    for scale in (
        "never, almost never, very rarely, rarely, seldom, occasionally, sometimes, often, "
        "frequently, usually, very often, very frequently, most of the time, almost always, always",
        "never, yearly, annually, quarterly, monthly, fortnightly, weekly, daily, hourly",
        "none, very low, low, below average, medium, moderate, average, normal, above average, "
        "high, very high",
        "terrible, very poor, very bad, poor, bad, below average, fair, neutral, average, ok, "
        "above average, good, very good, great, excellent, outstanding",
        "none, minimal, mild, moderate, severe, very severe",
        "very small, small, medium, large, very large, extra large",
        "xxs, xs, s, m, l, xl, xxl",
        "not at all, a little, slightly, somewhat, moderately, quite a bit, a lot, very, "
        "very much, extremely",
        _poles("disagree", "agree"),
        _poles("dissatisfied", "satisfied"),
        _poles("unsatisfied", "satisfied"),
        _poles("unlikely", "likely"),
        _poles("unhappy", "happy"),
        _poles("unimportant", "important"),
        _poles("difficult", "easy"),
        *(
            ", ".join(f"{degree} {word}" for degree in _DEGREES)
            for word in ("important", "likely", "satisfied", "interested", "confident", "useful")
        ),
    )
]
_NO_ANSWER = re.compile(
    r"(i )?(don['’]?t|do not) know|not sure|unsure|no opinion|no answer|not applicable|refused|"
    r"prefer not to (say|answer)"
)
_NUMBER = r"[$€£¥₹]?(-?\d+(?:[.,]\d+)?)(k\b)?"
_UNIT = r" ?[^\d<>≤≥+–-]*"
_BELOW = re.compile(
    rf"(<|≤|<=|under|below|less than|fewer than|up to) ?{_NUMBER}{_UNIT}|"
    rf"{_NUMBER}{_UNIT}(or|and) (less|fewer|under|below|younger)"
)
_ABOVE = re.compile(rf"(?:>|over|above|more than) ?{_NUMBER}{_UNIT}")
_FROM = re.compile(rf"(?:≥|>=|at least)? ?{_NUMBER}( ?\+{_UNIT}| {_UNIT}|%)?")
_NUMBERED = re.compile(rf"{_NUMBER}( ?[-=:)] ?|\. | \()[^\W\d]\D*")  # as in "1 = never"
_LINKS = re.compile(
    r"\b(under|below|less|fewer|than|up|to|or|and|younger|older|over|above|more|at|least|none|k)\b"
)
_BAND = re.compile(rf"[\[(]?{_NUMBER}{_UNIT}(?:-|–|to|, ) ?{_NUMBER}{_UNIT}")


def find_order(categories: Categories) -> Coding | None:
    """Recognise answers that are words of one scale, or numbers among which some are bands.

    An answer that only one row gave may be a slip, and is passed over if it does not fit.
    """
    counts: Counter[str] = Counter()
    for text, count in zip(categories.texts, np.bincount(categories.codes).tolist(), strict=True):
        counts[text] += count
    given = {text for text in counts if text == "none" or not is_no_answer(text)}
    given = {text for text in given if plain_number(text) not in NINES}

    def fits(answers: set[str]) -> bool:
        slips = [counts[text] for text in given - answers - {"none"}]
        are_single = sum(slips) == len(slips)
        are_rare = len(slips) <= counts.total() // _ROWS_PER_SLIP
        return len(answers) >= _FEWEST and are_single and are_rare

    scale = max(_SCALES, key=lambda scale: len(given.intersection(scale)))
    if fits(words := given.intersection(scale)):
        places = sorted(map(scale.index, words))
        ranks = np.interp(range(len(scale)), places, range(len(places)))
        return Coding("ordered", answers=tuple(scale), ranks=tuple(ranks.tolist()))
    starts = {text: start for text in given if (start := _start(text)) is not None}
    n_banded = sum(counts[text] for text in starts if plain_number(text) is None and text != "none")
    are_distinct = len(set(starts.values())) == len(starts)
    if n_banded > 1 and are_distinct and fits(set(starts)) and _share_a_unit(starts):
        return in_order(sorted(starts, key=starts.__getitem__))
    return None


def _share_a_unit(answers: Iterable[str]) -> bool:
    """Six months are not more than two years."""
    amounts = (re.sub(r"\d", " ", text) for text in answers if not _NUMBERED.fullmatch(text))
    words = re.findall(r"[^\W_]+", _LINKS.sub(" ", " ".join(amounts)))
    return len({word.removesuffix("s") for word in words} - {"old"}) <= 1


def in_order(answers: Sequence[str]) -> Coding:
    """Put equal steps between the answers."""
    return Coding("ordered", answers=tuple(answers), ranks=tuple(map(float, range(len(answers)))))


def rank_of(text: str, coding: Coding) -> float:
    """Return an answer's rank, or NaN. A number takes that of the band that it falls in.

    >>> [rank_of(text, in_order(["0", "1", "2+"])) for text in ("1", "5", "many")]
    [1.0, 2.0, nan]
    """
    if text in coding.answers:
        return coding.ranks[coding.answers.index(text)]
    if coding.kind != "ordered" or (number := plain_number(text)) is None or number in NINES:
        return nan
    starts = [(_start(answer), answer) for answer in coding.answers]
    below = [(start, answer) for start, answer in starts if start is not None and start <= number]
    if not below:
        return nan
    start, band = max(below)
    is_single = band == "none" or plain_number(band) is not None or _NUMBERED.fullmatch(band)
    return nan if is_single and start != number else coding.ranks[coding.answers.index(band)]


def is_no_answer(text: str) -> bool:
    return is_missing(text) or bool(_NO_ANSWER.fullmatch(text))


def _start(text: str) -> float | None:
    """Return where a number, a band or an open end starts.

    >>> [_start(text) for text in ("under 18", "18-24", "$25,000 to $49,999", "50k+", "2-1", "4wd")]
    [-inf, 18.0, 25000.0, 50000.0, None, None]
    """
    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text)
    if text == "none" or _BELOW.fullmatch(text):
        return -inf
    if band := _BAND.fullmatch(text):
        low, high = _amount(band[1], band[2] or band[4]), _amount(band[3], band[4])
        return low if low < high else None
    if bound := _ABOVE.fullmatch(text):
        return nextafter(_amount(bound[1], bound[2]), inf)
    bound = _FROM.fullmatch(text) or _NUMBERED.fullmatch(text)
    return _amount(bound[1], bound[2]) if bound else None


def _amount(digits: str, thousands: str | None) -> float:
    return float(digits.replace(",", ".")) * (1000 if thousands else 1)
