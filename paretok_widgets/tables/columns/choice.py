"""What the user said about the columns."""

from collections.abc import Iterable, Mapping, Sequence
from numbers import Integral, Real
from typing import Any, NamedTuple, Self, get_args

import numpy as np

from ...options import Metric
from ..messages import listing, no_such_column, quote
from .answers import in_order
from .categories import MAX_LEVELS, normal_text, plain_number
from .coding import FLAG, Coding, Role
from .column import Column, read_by
from .placeholders import far_nines

_ROLES: dict[str, Role] = {role: role for role in get_args(Role)}
_ROLES |= {"ordered answer": "ordered", "row name": "name", "ignore": "ignored"}
_HEAVIEST = 1e6  # beside such a weight, the other columns have long lost their say


class Choice(NamedTuple):
    """Columns are given by label, name or position."""

    columns: tuple[Any, ...] | None = None
    exclude: tuple[Any, ...] = ()
    roles: tuple[tuple[Any, Role | tuple[str, ...]], ...] = ()  # or the answers, lowest first
    weights: tuple[tuple[Any, float], ...] = ()
    metric: str = "auto"
    scale: bool | str = "auto"

    def updated(
        self, columns: Any, exclude: Any, roles: Any, weights: Any, metric: Any, scale: Any
    ) -> Self:
        """Replace all that is not None, and refuse what no table could accept."""
        changes: dict[str, Any] = {"metric": metric or self.metric}
        if changes["metric"] not in get_args(Metric):
            raise ValueError(f"metric must be one of {listing(get_args(Metric))}, not {metric!r}.")
        if scale is not None:
            changes["scale"] = scale
        if columns is not None:
            changes |= {"columns": _keys(columns), "exclude": ()}
        if exclude is not None:
            changes["exclude"] = _keys(exclude)
        if roles is not None:
            changes["roles"] = tuple((key, _role(key, it)) for key, it in _pairs(roles, "roles"))
        if weights is not None:
            pairs = _pairs(weights, "weights")
            changes["weights"] = tuple((key, _weight(key, it)) for key, it in pairs)
        return self._replace(**changes)


def _keys(given: Any) -> tuple[Any, ...]:
    return tuple(given) if np.iterable(given) and not isinstance(given, str) else (given,)


def _pairs(given: Mapping[Any, Any], keyword: str) -> Iterable[tuple[Any, Any]]:
    if not hasattr(given, "items"):
        raise ValueError(f"{keyword} must be a dict by column, not {quote(given)}.")
    return given.items()


def _role(key: Any, given: Any) -> Role | tuple[str, ...]:
    if isinstance(given, str) and (role := _ROLES.get(normal_text(given))):
        return role
    if isinstance(given, list | tuple):
        answers = tuple(normal_text(str(answer)) for answer in given)
        if len(set(answers)) == len(answers) > 1:
            return answers
    raise ValueError(
        f"The role of {quote(key)} must be one of {listing(get_args(Role))}, or a list of its "
        f"different answers in order. It cannot be {quote(given)}."
    )


def _weight(key: Any, given: Any) -> float:
    is_number = isinstance(given, Real) and not isinstance(given, bool)
    if not (is_number and (given == 0 or 1 / _HEAVIEST <= given <= _HEAVIEST)):
        raise ValueError(
            f"The weight of {quote(key)} must be 0, or a number from {1 / _HEAVIEST:f} to "
            f"{_HEAVIEST:,.0f}. It cannot be {quote(given)}."
        )
    return float(given)


def find_positions(names: Sequence[str], labels: Iterable[Any], keys: Sequence[Any]) -> list[int]:
    """Return the columns that the user means, by label, name or position."""
    if not keys:
        return []
    known = {key: i for each in (labels, names) for i, key in enumerate(each)}
    found = []
    for key in keys:
        if isinstance(key, bool | np.bool_ | list):
            raise ValueError(f"Columns are given by names or positions, not {key!r}.")
        if key in known:
            found.append(known[key])
        elif isinstance(key, Integral) and -len(names) <= int(key) < len(names):
            found.append(int(key) % len(names))
        else:
            raise no_such_column(key, names)
    return found


def by_position[T](
    names: Sequence[str], labels: Iterable[Any], given: Mapping[Any, T]
) -> dict[int, T]:
    """Return the same, with each column under its position."""
    return dict(zip(find_positions(names, labels, list(given)), given.values(), strict=True))


def by_name[T](names: Sequence[str], labels: Iterable[Any], given: Mapping[Any, T]) -> dict[str, T]:
    """Return the same, with each column under its distinct name."""
    return {names[position]: it for position, it in by_position(names, labels, given).items()}


def with_role(column: Column, role: Role | tuple[str, ...]) -> Column:
    """Return the column, read as its role asks."""
    if isinstance(role, tuple):
        column = read_by(column, in_order(role))
        role = "ordered"
        if not column.glance.n_known:
            raise ValueError(f"Column {quote(column.name)} holds none of the answers listed.")
    elif role == "measurement":
        column = _as_measurement(column)
    elif role == "ordered" and column.coding.kind != "ordered":
        column = read_by(column, in_order(_numbers_in_order(column)))
    elif role == "category" and column.coding.answers != FLAG.answers:
        column = read_by(column, Coding("category", levels=_levels(column)))
    column.role = role
    column.stated = True
    column.reason = {"name": "row names", "outcome": "outcome"}.get(role, "")
    return column


def as_named(column: Column) -> Column:
    """Return a column that the user asked for, without saying as what."""
    if column.reason and not column.is_numeric:
        raise ValueError(
            f"Column {quote(column.name)} holds {column.reason}, not numbers or a few repeated "
            "categories."
        )
    if column.reason:
        column = _as_measurement(column)
    column.role = None
    column.reason = ""
    column.stated = True
    return column


def _as_measurement(column: Column) -> Column:
    if column.coding.answers == FLAG.answers:
        return read_by(column, FLAG)
    if numerals := column.numerals:
        return read_by(column, Coding(mark=numerals.mark, unit=numerals.unit))
    if column.is_numeric:
        return read_by(column, Coding())
    if column.coding.kind == "ordered":
        return column
    holds = column.reason or "categories"
    if len(read_by(column, Coding()).unread) >= column.glance.n_known:
        raise ValueError(f"Column {quote(column.name)} holds {holds}, so it is no measurement.")
    return column


def _levels(column: Column) -> tuple[str, ...]:
    levels = tuple(sorted(set(column.categories.names)))
    if len(levels) > MAX_LEVELS:
        raise ValueError(
            f"Column {quote(column.name)} has {len(levels):,} different values; categories and "
            f"ordered answers may have {MAX_LEVELS}."
        )
    return levels


def _numbers_in_order(column: Column) -> list[str]:
    numbers = {level: plain_number(level) for level in _levels(column)}
    known = {}
    if column.is_numeric:
        nines = far_nines(column)
        known = {level: n for level, n in numbers.items() if n is not None and n not in nines}
    if not known:
        raise ValueError(
            f"The order of {quote(column.name)} is not known. In place of the role, list its "
            f"answers from lowest to highest: it has {listing(numbers)}."
        )
    return sorted(known, key=known.__getitem__)
