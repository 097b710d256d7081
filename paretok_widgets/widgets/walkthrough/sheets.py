"""A worked sum or a short list, which a page shows in the place of a chart."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...report.markup import table


class Sheet(NamedTuple):
    title: str
    body: str  # markup

    @classmethod
    def of(cls, title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> Sheet:
        """A table, whose last row is its result."""
        return cls(title, table(heads, rows, "pk-table", scrolls=False))

    @property
    def markup(self) -> str:
        return f"<b>{self.title}</b>{self.body}"


def fixed(value: float, decimals: int = 2) -> str:
    """Write a number that is a term of a sum.

    >>> fixed(-1.236), fixed(-0.001), fixed(0.92, 3)
    ('−1.24', '0.00', '0.920')
    """
    return f"{value:z,.{decimals}f}".replace("-", "−")
