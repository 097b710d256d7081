"""Cells, names and counts as they appear in notes and errors."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager


class Caution(str):
    """A note on something that was guessed, dropped or capped, which the user may want changed."""


class Omission(str):
    """A note on lines of a file that were skipped, so that no row stands for them."""


@contextmanager
def converting(column: object = None) -> Iterator[None]:
    """Explain the failure of a cell to become a float or text, in a `column` if that is known."""
    place = "The data" if column is None else f"Column {quote(column)}"
    try:
        yield
    except OverflowError as error:
        raise ValueError(
            f"{place} holds a number that is too large for a float. Rescale it, or blank it."
        ) from error
    except UnicodeError as error:
        raise ValueError(
            f"{place} holds bytes that are not UTF-8 text. Decode them, or remove the column."
        ) from error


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
