"""How a column's numbers are written: as money, percentages, years or answers."""

import math
import re
from typing import Literal, NamedTuple

from ..tables import Table
from ..tables.columns.column import Column
from ..tables.files.workbooks import shown_units
from ..tables.spelling import SYMBOL
from .wording import LARGEST_IN_FULL, amount

Kind = Literal["plain", "count", "year", "longitude", "word", "distance"]

_YEARS = (1800, 2100)  # whole numbers that all lie within are seldom anything else
_PLURAL = re.compile(r"(\w+ )?[a-z]{3,}(?<![aisu])(?<!ing)(?<!sale)s")
_LARGEST_COUNT = 1_000  # beyond it, "charges" and "sales" are more likely money


class Form(NamedTuple):
    kind: Kind = "plain"
    unit: str = ""
    answers: tuple[str, ...] = ()  # what 0, 1, 2 and so on stand for
    meridian: float | None = None  # of a longitude: where its numbers start again, 180 or 360

    def text(self, value: float, spread: float = 0) -> str:
        """Round a value, to more digits if its `spread` is small.

        >>> Form(unit="$").text(-12.5), Form(unit="%").text(0.256), Form("year").text(2008.0)
        ('−$12.50', '25.6%', '2008')
        """
        if math.isnan(value):
            return "–"
        if self.answers or (float(value).is_integer() and abs(value) < LARGEST_IN_FULL):
            return self.exact(value)
        return self._dressed(amount(self._shown(value), spread * self._factor))

    def exact(self, value: float) -> str:
        """Write a value in full, as a threshold needs.

        >>> Form(unit="kg").exact(1250.5), Form(answers=("low", "high")).exact(1)
        ('1,250.5 kg', 'high')
        """
        if self.answers:
            return self.answers[int(value)]
        return self._dressed(f"{self._shown(value):z,.15g}".replace("-", "−"))

    @property
    def _factor(self) -> int:
        return 100 if self.unit == "%" else 1

    def _shown(self, value: float) -> float:
        if self.meridian and not self.meridian - 360 <= value <= self.meridian:
            degrees = value % 360
            return round(degrees - 360 if degrees > self.meridian else degrees, 10)
        return value * self._factor

    def _dressed(self, number: str) -> str:
        if self.kind == "year":
            return number.replace(",", "")
        if self.unit == "%":
            return f"{number}%"
        if not re.fullmatch(SYMBOL, self.unit):
            return f"{number} {self.unit}".strip()
        sign, digits = ("−", number[1:]) if number[0] == "−" else ("", number)
        cents = "0" if digits[-2:-1] == "." else ""
        return f"{sign}{self.unit}{digits}{cents}"


def read_units(table: Table) -> dict[str, str]:
    """By column: the unit that was typed, or else the one that a workbook shows."""
    sheet = table.cells.sheet
    shown = dict(zip(table.names, shown_units(sheet), strict=False)) if sheet else {}
    return shown | {field.name: field.coding.unit for field in table.fields if field.coding.unit}


def form_of(column: Column, unit: str) -> Form:
    """Tell years and counts from other numbers."""
    low, high = column.glance[:2]
    if unit or not column.glance.starts_whole:
        return Form(unit=unit)
    if _YEARS[0] <= low and high <= _YEARS[1]:
        return Form("year")
    is_count = low >= 0 and high <= _LARGEST_COUNT and _PLURAL.fullmatch(column.words)
    return Form("count" if is_count else "plain")
