"""The user's rows before anything is made of them."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import pandas as pd


@dataclass(frozen=True, eq=False)
class Cells:
    """Rows as they were given: for a text file, every cell as it was typed."""

    frame: pd.DataFrame
    notes: tuple[str, ...] = ()
    delimiter: str | None = None
    decimal: str | None = None
    """The decimal mark, where the user stated it."""
    path: Path | None = None


def default_names(n_columns: int) -> list[str]:
    """Names for columns that have none; the number is the column's position."""
    return [f"x{position}" for position in range(n_columns)]


def unique_names(labels: Iterable[object]) -> list[str]:
    """A distinct, one-line name for each column.

    >>> unique_names(["", " mass ", "mass", 7])
    ['Unnamed: 0', 'mass', 'mass_2', '7']
    """
    copies: dict[str, int] = {}
    for position, label in enumerate(labels):
        name = stem = " ".join(str(label).split()) or f"Unnamed: {position}"
        while name in copies:
            copies[stem] += 1
            name = f"{stem}_{copies[stem]}"
        copies[name] = 1
    return list(copies)


def quote(cell: object) -> str:
    """A cell or name for a message: quoted, short, with control characters escaped."""
    text = str(cell)
    return repr(text if len(text) <= 40 else text[:39] + "…")


def listing(names: Iterable[object], most: int = 8) -> str:
    """The first few of some names, for a message."""
    quoted = [quote(name) for name in names]
    more = f" and {len(quoted) - most:,} more" if len(quoted) > most else ""
    return ", ".join(quoted[:most]) + more
