"""What was decided about a column: its role, and how its cells become numbers."""

from typing import Literal, NamedTuple

Kind = Literal["number", "ordered", "category", "date", "text"]
Role = Literal["measurement", "ordered", "category", "name", "outcome", "ignored"]

ROLE_OF_KIND: dict[Kind, Role] = {
    "number": "measurement",
    "ordered": "ordered",
    "category": "category",
    "date": "ignored",
    "text": "ignored",
}


class Coding(NamedTuple):
    """How to read a column's cells. It holds only plain values."""

    kind: Kind = "number"

    mark: str = ""  # the decimal mark, if the numbers were typed and it is known
    unit: str = ""  # that follows or precedes them: "kg", "$" or "%"
    placeholders: tuple[float, ...] = ()  # numbers that stand for "missing"

    answers: tuple[str, ...] = ()  # words that stand for numbers, in lower case
    ranks: tuple[float, ...] = ()  # those numbers

    levels: tuple[str, ...] = ()  # categories, each of which gets a feature of 0 and 1
    echoes: tuple[str, ...] = ()  # categories that only repeat one of another column
    shares: tuple[float, ...] = ()  # of the `levels`; an echo gets these, and so takes no side

    @property
    def width(self) -> int:
        """The number of features."""
        return len(self.levels) or 1


class Field(NamedTuple):
    """One column of the schema."""

    name: str
    position: int  # in the input
    coding: Coding
    role: Role
    reason: str = ""  # why it has no say in the clusters; empty if it is used
    stated: bool = False  # whether the user gave it this role, or asked for it
    weight: float | None = None  # that the user gave it
    source: str = ""  # the column that it only repeats
    finding: str = ""  # the reason that its values give, even if the user left it out

    @property
    def is_id(self) -> bool:
        return self.role == "name" or self.finding in ("row id", "row number", "id codes")

    @property
    def used(self) -> bool:
        return not self.reason


FLAG = Coding(answers=("false", "true"), ranks=(0.0, 1.0))
