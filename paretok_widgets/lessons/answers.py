"""Reads a student's answer, in whatever container it comes."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd


class Miss(Exception):
    """Carries the hint for a wrong answer."""


def require(condition: Any, hint: str) -> None:
    if not condition:
        raise Miss(hint)


def numbers(answer: Any, hint: str) -> np.ndarray:
    """Return finite numbers as an array of floats, or give the hint.

    >>> numbers(pd.Series([3, 4.0]), "Give numbers.").tolist()
    [3.0, 4.0]
    """
    if isinstance(answer, Iterable) and not isinstance(answer, str | np.ndarray | pd.DataFrame):
        answer = list(answer)
    try:
        is_text_or_flags = np.asarray(answer).dtype.kind in "Ub"
        values = np.asarray(answer, dtype=float)
    except TypeError, ValueError, OverflowError:
        raise Miss(hint) from None
    require(not is_text_or_flags and np.isfinite(values).all(), hint)
    return values


def one_number(answer: Any, hint: str = "Give one number.") -> float:
    values = numbers(answer, hint)
    require(values.size == 1, hint)
    return values.item()
