"""Cells, names and counts as they appear in notes and errors."""

from collections.abc import Iterable


class Caution(str):
    """A note on something that was guessed, dropped or capped, which the user may want changed."""


def quote(cell: object) -> str:
    """A cell or name for a message: quoted, short, with control characters escaped."""
    text = str(cell)
    return repr(text if len(text) <= 40 else text[:39] + "…")


def listing(names: Iterable[object], most: int = 8) -> str:
    """The first few of some names, for a message."""
    quoted = [quote(name) for name in names]
    more = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def no_such_column(key: object, names: Iterable[object]) -> ValueError:
    return ValueError(f"There is no column {quote(key)}. The columns are {listing(names, 20)}.")
