"""A short rule for each cluster, fitted to half of the rows and measured on the other half.

A cluster that is too small to halve is fitted and measured on all rows, and its rule says so.

A beam search adds one condition at a time for the best F1 score. A decision tree would spend its
conditions on all clusters at once, and cut at thresholds that nobody can remember.
"""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from ..pacing import paced
from .contrasts import contrast
from .forms import Form
from .readable import OTHER
from .sampling import first_of_each, shuffled_members
from .variables import FEW_VALUES, Variable
from .wording import named

_MOST_CONDITIONS = 3  # a longer rule is no rule of thumb
# What a rule pays in F1 for being harder to remember. Room around a threshold earns a refund.
_PER_CONDITION = 0.01
_PER_DIGIT = 0.002
_FIT_ROWS = 4_000  # in all; more would hardly move a threshold that is rounded anyway
_FEWEST_FIT_ROWS = 40  # of each cluster if it has them, however many clusters share those
_FEWEST_TO_HALVE = 20  # rows of a cluster; a smaller half can neither fit nor check a rule
_TRAITS_TRIED = 10  # by each of two merits: several times as many as a rule can hold
_QUANTILES = 24  # of the cluster and of all rows; thresholds lie between them, 4% of rows apart
_COARSE_STRIDE = 6  # quantiles spanned by a wider interval, which holds a rounder threshold
_BEAM = 8  # rules kept at each length, as the best first condition may lead nowhere


class Condition(NamedTuple):
    column: str
    test: Literal["≤", ">", "is", "is not"]
    value: float | str
    form: Form = Form()

    def holds(self, variable: Variable) -> np.ndarray:
        """Mark the rows that meet it. A missing number meets none."""
        if isinstance(self.value, str):
            return (variable.values == variable.levels.index(self.value)) == (self.test == "is")
        if self.test == "is":
            return variable.values == self.value
        return variable.values <= self.value if self.test == "≤" else variable.values > self.value

    def __str__(self) -> str:
        value = self.value
        if not isinstance(value, str):
            value = self.form.exact(value).replace("−", "-")  # as one would type it
        return f"{named(self.column)} {self.test} {value}"


class Rule(NamedTuple):
    conditions: tuple[Condition, ...]
    precision: float  # the share of the rows that meet it which are in the cluster
    recall: float  # the share of the cluster's rows which meet it
    held_out: bool  # whether both are of rows that it was not fitted to, or else of all rows

    def __str__(self) -> str:
        return " and ".join(map(str, self.conditions))


def halves(labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Deal each cluster's rows at random: up to half to fit to, and the other half to measure."""
    members = shuffled_members(labels)
    return _some([rows[::2] for rows in members]), np.concatenate([rows[1::2] for rows in members])


def _some(members: list[np.ndarray]) -> np.ndarray:
    return np.concatenate(first_of_each(members, _FIT_ROWS, _FEWEST_FIT_ROWS))


def find_rules(variables: Iterable[Variable], labels: np.ndarray) -> list[Rule]:
    """Return a rule for each cluster, on the columns that were clustered on."""
    used = {variable.name: variable for variable in variables if variable.used}
    is_large = np.bincount(labels[labels >= 0]) >= _FEWEST_TO_HALVE
    rules = {}
    for held_out in np.unique(is_large).tolist():
        if held_out:
            fitted, measured = halves(labels)
        else:
            fitted = _some(shuffled_members(labels))
            measured = np.flatnonzero(labels >= 0)
        measured = np.sort(measured)  # a large column is read faster in its own order
        clusters = np.flatnonzero(is_large == held_out).tolist()
        for cluster, conditions in zip(clusters, _fit(used, labels, fitted, clusters), strict=True):
            meets = np.ones(len(measured), bool)
            for condition in conditions:
                meets &= condition.holds(used[condition.column].take(measured))
            inside = labels[measured] == cluster
            rules[cluster] = Rule(
                conditions, _share(inside[meets]), _share(meets[inside]), held_out
            )
    return [rules[cluster] for cluster in sorted(rules)]


def _fit(
    used: dict[str, Variable], labels: np.ndarray, rows: np.ndarray, clusters: list[int]
) -> Iterator[tuple[Condition, ...]]:
    """Yield the conditions of each of some clusters, as these rows suggest them."""
    sizes = np.bincount(labels[labels >= 0])
    labels = labels[rows]
    seen = {name: variable.take(rows) for name, variable in used.items()}
    weights = (sizes / np.bincount(labels))[labels]
    contrasts = contrast(list(seen.values()), labels)
    for cluster in paced(clusters):
        # A cluster in the middle of a column differs in no mean, but that column parts the others.
        merits = np.abs(contrasts.effects[:, cluster]), contrasts.explained
        orders = [np.argsort(-merit, kind="stable") for merit in merits]
        best = np.concatenate([order[:_TRAITS_TRIED] for order in orders])
        names = dict.fromkeys(contrasts.traits[i].column for i in best)
        yield _search([seen[name] for name in names], labels == cluster, weights)


def _share(marks: np.ndarray) -> float:
    return float(marks.mean()) if len(marks) else np.nan


def _search(
    variables: list[Variable], inside: np.ndarray, weights: np.ndarray
) -> tuple[Condition, ...]:
    """Return the conditions that together best pick out the rows `inside`."""
    offers = [(v, *offer) for v in variables for offer in _conditions(v, inside)]
    if inside.all() or not offers:
        return ()
    meets = np.array([condition.holds(v) for v, condition, _ in offers]).astype(float)
    costs = np.array([_PER_CONDITION + cost for *_, cost in offers])
    wanted = weights[inside].sum()
    best: tuple[int, ...] = ()
    best_score = 2 * wanted / (wanted + weights.sum())
    beam = [best]
    for _ in range(_MOST_CONDITIONS):
        covered = np.array([meets[list(rule)].prod(axis=0) for rule in beam]) * weights
        hits, found = np.split(np.vstack([covered * inside, covered]) @ meets.T, 2)
        scores = 2 * hits / (found + wanted)
        scores = (scores - costs - [[costs[list(rule)].sum()] for rule in beam]).round(12)
        longer: dict[frozenset[tuple[str, str]], tuple[int, ...]] = {}
        for place in np.argsort(-scores, axis=None, kind="stable"):
            rule = (*beam[place // len(offers)], int(place % len(offers)))
            # Rules that differ only in a threshold would crowd the beam.
            longer.setdefault(frozenset(offers[i][1][:2] for i in rule), rule)
            if len(longer) == _BEAM:
                break
        beam = list(longer.values())
        if scores.max() > best_score:
            best = beam[0]
            best_score = scores.max()
    return tuple(offers[i][1] for i in best)


def _conditions(variable: Variable, inside: np.ndarray) -> Iterator[tuple[Condition, float]]:
    """Yield the conditions to try, each with what it costs beyond any condition."""
    name = variable.name
    values = variable.values
    levels = variable.levels
    for level in levels:
        yield Condition(name, "is", level), 0.0
        yield Condition(name, "is not", level), _PER_DIGIT
    known = values[~np.isnan(values)]
    own = values[inside & ~np.isnan(values)]
    if levels or not len(own):
        return
    for condition, cost in _on_numbers(variable, known, own):
        if not (variable.form.answers and variable.form.exact(float(condition.value)) == OTHER):
            yield condition, cost


def _on_numbers(
    variable: Variable, known: np.ndarray, own: np.ndarray
) -> Iterator[tuple[Condition, float]]:
    """Yield thresholds. A few whole numbers may be codes, so each of those is offered too."""
    name = variable.name
    form = variable.form
    whole = (known % 1 == 0).all()
    distinct = np.unique(known).tolist()
    if whole and 1 < len(distinct) <= min(FEW_VALUES, len(known) // 2):
        refund = _PER_CONDITION / (len(distinct) - 1) ** 0.5
        yield from (
            (Condition(name, "is", value, form), _PER_DIGIT / 2 - refund) for value in distinct
        )
    shares = np.linspace(0, 1, _QUANTILES)
    steps = np.unique([np.quantile(part, shares, method="nearest") for part in (known, own)])
    beside = [*np.sort(known[known < own.min()])[-1:], *np.sort(known[known > own.max()])[:1]]
    steps = np.union1d(steps, beside).tolist()
    span = steps[-1] - steps[0]
    rooms = {roundest(low, high): (high - low) / span for low, high in pairwise(steps)}
    wide = zip(steps, steps[_COARSE_STRIDE:], strict=False)
    coarse = {roundest(low, high): 0.0 for low, high in wide}
    for threshold, room in (coarse | rooms).items():
        threshold = float(np.floor(threshold)) if whole else threshold
        digits = len(f"{abs(threshold):.14e}".partition("e")[0].rstrip("0")) - 1
        cost = _PER_DIGIT * digits - _PER_CONDITION * room**0.5
        yield Condition(name, "≤", threshold, form), cost
        yield Condition(name, ">", threshold, form), cost


def roundest(low: float, high: float) -> float:
    """Return the number with the fewest digits in the middle half of an interval.

    >>> roundest(4130, 4900), roundest(0.121, 0.14), roundest(-3, 5)
    (4500.0, 0.13, 0.0)
    """
    middle = float(low + high) / 2
    reach = float(high - low) / 4
    coarsest = -math.floor(math.log10(high - low)) - 1
    rounded = (round(middle, digits) + 0.0 for digits in range(coarsest, coarsest + 3))
    return next((each for each in rounded if abs(each - middle) <= reach), float(low))
