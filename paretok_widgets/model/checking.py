"""The parts of a model file, each checked as it is read."""

from typing import Any

import numpy as np

from .archive import Archive

LARGEST = 1e250  # above any square of a table's values


def field[T](document: Any, name: str, kind: type[T]) -> T:
    """Return an entry of a JSON object, if it is of the `kind` expected."""
    value: Any = document.get(name) if isinstance(document, dict) else None
    value = float(value) if kind is float and type(value) is int else value
    require(not isinstance(value, float) or abs(value) < LARGEST, name)
    require(type(value) is kind, name)
    return value


def items[T](document: Any, name: str, kind: type[T]) -> tuple[T, ...]:
    return tuple(field({name: item}, name, kind) for item in field(document, name, list))


def require(holds: object, name: str) -> None:
    if not holds:
        raise ValueError(f"{name} is missing or invalid")


def finite(archive: Archive, name: str, *shape: int | None) -> np.ndarray:
    array = archive.array(name, "<f8", *shape)
    require((np.abs(array) < LARGEST).all(), name)
    return array


def positions(archive: Archive, name: str, count: int) -> np.ndarray:
    array = archive.array(name, "<i4", None)
    require(len(array) <= count and array.min() >= 0 and array.max() < count, name)
    return array
