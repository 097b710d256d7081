"""Each column's role: what the user said, and else what its values show."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import pandas as pd

from ...pacing import paced
from ..messages import listing, quote
from ..sparse import NARROW
from .choice import Choice, as_named, by_position, find_positions, with_role
from .coding import FLAG, ROLE_OF_KIND, Field
from .column import Column, SparseColumn
from .measurements import is_named_as_labels, leave_out_exported, leave_out_unmeasured
from .metrics import distance_columns, place_columns
from .names import choose_names
from .placeholders import blank_placeholders
from .repeats import leave_out_dummies, leave_out_repeats, mute_echoes

_UNCHOSEN = "not chosen"
_WEIGHTLESS = "weight of 0"
_FEWEST_CORRELATED = 3  # columns; two always have a correlation of 1 or -1


class Chosen(NamedTuple):
    columns: list[Column]  # all of them; those left out have a reason
    used: list[Column]  # in the order of their features
    metric: str
    place: list[Column]  # latitude and longitude, or none
    weights: dict[int, float]  # by position

    def fields(self) -> tuple[Field, ...]:
        return tuple(
            _field(column, self.weights.get(column.position)) for column in paced(self.columns)
        )


def choose(
    columns: list[Column], frame: pd.DataFrame, labels: Iterable[Any], choice: Choice
) -> Chosen:
    """Decide the roles and the metric."""
    wanted, weights, unwanted = _follow(choice, columns, list(labels))
    metric = choice.metric
    used = []
    place = []
    if metric == "auto" and any(isinstance(column, SparseColumn) for column in wanted):
        metric = "euclidean"  # it may be a graph, or have the words "lat" and "long"
    if metric in ("auto", "precomputed"):
        used = distance_columns(wanted, frame, required=metric != "auto")
    if used:
        metric = "precomputed"
        for column in set(wanted) - set(used):
            column.leave_out(column.reason or "not a distance", "ignored")
    else:
        _blank_placeholders([c for c in columns if c.role != "measurement"])
        unjudged = (c for c in (*wanted, *unwanted) if not (c.stated or c.reason))
        leave_out_unmeasured([column for column in unjudged if _is_number(column)])
        leave_out_exported(columns)
        if metric in ("auto", "haversine"):
            place = _place(wanted, required=metric != "auto")
            metric = "haversine" if place else "euclidean"
        _judge(wanted, any_unit=metric == "euclidean")
        for column in place:
            column.leave_out("")
        used = _remaining(wanted)
    choose_names([c for c in columns if unwanted.get(c, _UNCHOSEN) == _UNCHOSEN], frame.index)
    for column, reason in unwanted.items():
        if column.role != "name":
            column.finding = column.reason
            column.stated = reason != _UNCHOSEN
            column.leave_out(reason, "ignored")
    _check(columns, used, metric)
    return Chosen(columns, used, metric, place, weights)


def _follow(
    choice: Choice, columns: list[Column], labels: list[Any]
) -> tuple[list[Column], dict[int, float], dict[Column, str]]:
    """Do as the user said.

    Returns the columns that may be used, the weights by position, and those that the user left out.
    """
    names = [column.name for column in columns]
    roles = by_position(names, labels, dict(choice.roles))
    weights = by_position(names, labels, dict(choice.weights))
    named = dict.fromkeys(find_positions(names, labels, choice.columns or ()))
    excluded = set(find_positions(names, labels, choice.exclude))
    unwanted: dict[Column, str] = {}
    for i, column in enumerate(columns):
        if roles.get(i, "ignored") != "ignored":
            columns[i] = with_role(column, roles[i])
            if weights.get(i) == 0 and not columns[i].reason:
                columns[i].reason = _WEIGHTLESS
        elif i in roles or i in excluded or weights.get(i) == 0:
            unwanted[column] = "excluded" if i in roles or i in excluded else _WEIGHTLESS
        elif choice.columns is not None and not (i in named or i in weights):
            unwanted[column] = _UNCHOSEN
        elif i in named or weights.get(i):
            columns[i] = as_named(column)
    in_order = (columns[i] for i in dict.fromkeys([*named, *range(len(columns))]))
    wanted = [
        column
        for column in in_order
        if not (column.stated and column.reason) and column not in unwanted
    ]
    if not wanted:
        raise ValueError("No column is left to cluster on: name or keep at least one column.")
    return wanted, weights, unwanted


def _blank_placeholders(columns: list[Column]) -> None:
    """Not in a wide table of counts, where any large one lies far from all the zeros."""
    numeric = [column for column in columns if _is_number(column)]
    for column in paced(numeric):
        may_be_counts = len(numeric) > NARROW and column.glance.low == 0
        if not (may_be_counts or isinstance(column, SparseColumn)):
            blank_placeholders(column)


def _place(wanted: list[Column], required: bool) -> list[Column]:
    pair = place_columns([c for c in wanted if c.reason in ("", "constant")], required)
    return pair if required or not all(column.reason for column in pair) else []


def _judge(wanted: list[Column], any_unit: bool) -> None:
    """Leave out what is too empty, what repeats another, and categories that are outnumbered."""
    for column in wanted:
        if _is_number(column) and not column.glance.n_known:
            column.leave_out("empty", "ignored")
    leave_out_dummies([column for column in _remaining(wanted) if _is_number(column)])
    _leave_out_gappy([c for c in _remaining(wanted) if c.coding.kind != "category"])
    for column in _remaining(wanted):
        if not column.stated and is_named_as_labels(column):
            column.leave_out("labels")
    leave_out_repeats(_remaining(wanted), any_unit)

    categories = [c for c in _remaining(wanted) if c.coding.kind == "category" and not c.stated]
    if len(categories) <= sum(column.coding.kind != "category" for column in _remaining(wanted)):
        for column in categories:
            column.leave_out("categories" if column.coding.levels else "true/false")
    mute_echoes(_remaining(wanted))

    # With nothing better, these are the data: equal rows, evenly spaced points, times.
    for last_resort in ("constant", "row number", "dates"):
        if not _remaining(wanted):
            for column in wanted:
                if column.reason == last_resort and column.is_numeric:
                    column.read(column.coding._replace(kind="number"))
                    column.leave_out("")


def _leave_out_gappy(columns: list[Column]) -> None:
    """Give up the columns that have at most half as many values as the fullest."""
    fullest = max((column.glance.n_known for column in columns), default=0)
    for column in columns:
        if 2 * column.glance.n_known <= fullest and not column.stated:
            n = len(column.values)
            column.leave_out(f"{n - column.glance.n_known:,} of {n:,} values missing")


def _check(columns: list[Column], used: list[Column], metric: str) -> None:
    if not used:
        found = ", ".join(f"{quote(column.name)} ({column.reason})" for column in columns[:8])
        raise ValueError(
            f"There is no column of numbers or categories to cluster on. Found: {found}."
        )
    if metric == "correlation" and (
        len(used) < _FEWEST_CORRELATED or any(c.coding.levels for c in used)
    ):
        raise ValueError(
            "metric='correlation' needs three or more columns, all of numbers. "
            f"Found {listing(column.name for column in used)}."
        )


def _field(column: Column, weight: float | None) -> Field:
    coding = column.coding
    used = not column.reason
    if _is_number(column) and column.glance[:2] == (0, 1) and column.glance.starts_whole:
        # New rows may spell it out.
        coding = coding._replace(answers=FLAG.answers, ranks=FLAG.ranks)
    role = column.role or ROLE_OF_KIND[coding.kind]
    return Field(
        column.name,
        column.position,
        coding,
        role,
        column.reason,
        column.stated,
        weight if used else None,
        column.source,
        column.finding or column.reason,
    )


def _is_number(column: Column) -> bool:
    return column.coding.kind == "number"


def _remaining(columns: list[Column]) -> list[Column]:
    return [column for column in columns if not column.reason]
