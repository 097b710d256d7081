"""What the user should know about how the columns that are used were read."""

import numpy as np

from ...pacing import paced
from ..messages import Caution, counted, listing, quote
from .column import Column, SparseColumn
from .placeholders import far_nines

_MOST_NOTES = 4  # of one kind; further columns are only named


def column_notes(columns: list[Column]) -> list[str]:
    notes = []
    for write, kind in {
        _unread: Caution,
        _placeholders: Caution,
        _bounds: str,
        _echoes: str,
    }.items():
        found = {
            c.name: note
            for c in paced(columns)
            if not isinstance(c, SparseColumn) and (note := write(c))
        }
        if len(found) > _MOST_NOTES:
            first, *others = found
            notes.append(kind(f"{found[first]} The like holds for {listing(others)}."))
        else:
            notes += map(kind, found.values())
    return notes


def _unread(column: Column) -> str:
    if (column.reason and column.role != "outcome") or not (count := len(column.unread)):
        return ""
    first = column.unread[0]
    one, many = ("is no answer of its scale", "are no answers of its scale")
    if column.coding.kind != "ordered":
        one, many = "is not a number", "are not numbers"
    return (
        f"Column {quote(column.name)} has {counted(count, 'cell')} that "
        f"{many if count > 1 else one} ({quote(column.cells.iloc[first])} in data row "
        f"{first + 1:,}), counted as missing."
    )


def _bounds(column: Column) -> str:
    count = column.numerals.n_bounds if column.numerals else 0
    if column.reason or column.coding.kind != "number" or not count:
        return ""
    return (
        f"Column {quote(column.name)} has {counted(count, 'bound')} such as <5 or 5+, "
        "read as the number itself."
    )


def _placeholders(column: Column) -> str:
    name = quote(column.name)
    if placeholders := column.coding.placeholders:
        given = column.numerals.values if column.numerals else column.numbers
        assert given is not None
        count = np.isin(given, placeholders).sum()
        unused = ", with a weight of 0 to keep it out" if column.reason else ""
        return (
            f"Column {name} holds {' or '.join(f'{each:.12g}' for each in placeholders)} in "
            f"{count:,} of {len(given):,} rows, far from its other values. That was counted as "
            f"missing; if it is a real value, give the column the role “measurement”{unused}."
        )
    if column.reason or column.coding.kind != "number" or column.role == "measurement":
        return ""
    if sum((found := far_nines(column)).values()) != 1:
        return ""
    return (
        f"Column {name} holds {next(iter(found)):.12g} once, far from its other values. It was "
        "used as a number; if it stands for “missing”, blank it."
    )


def _echoes(column: Column) -> str:
    if column.reason or not column.coding.echoes:
        return ""
    return (
        f"In column {quote(column.name)}, {listing(column.coding.echoes)} only repeats a category "
        "of another column, and was counted there alone."
    )
