"""Tables that hold distances or places rather than measurements."""

import re
from itertools import islice

import numpy as np
import pandas as pd

from ..messages import listing, quote
from .column import Column

DEGREES = {"latitude": (-90, 90), "longitude": (-180, 360)}  # some count east up to 360
_UNIT = r"( (deg|degrees|dd|decimal|wgs ?84|[ne]))*"
_LATITUDE = re.compile(rf"(.* )?(lat|latitude|latitud){_UNIT}")
_LONGITUDE = re.compile(rf"(.* )?(lon|lng|long|longitude|longitud){_UNIT}")
_MOST_OTHERS = 10  # columns beside the distances that may name the rows
_TOLERANCE = 1e-3  # of the largest distance; single precision can be this far off


def distance_columns(columns: list[Column], frame: pd.DataFrame, required: bool) -> list[Column]:
    """The columns that form a table of distances, in the order of its rows, or none."""
    numeric = [c for c in columns if c.coding.kind == "number"]
    n = len(frame)
    fault = (
        f"it has {n:,} rows and {len(numeric):,} columns of numbers "
        "(scipy's squareform makes a square of pdist's list)"
    )
    for square in (numeric[:n], numeric[-n:]) if len(numeric) >= n else ():  # beside any ids
        by_name = {column.name: column for column in square}
        others = (frame[column.name] for column in columns if column.name not in by_name)
        for names in (each.astype(str) for each in (frame.index, *islice(others, _MOST_OTHERS))):
            if set(names.tolist()) == set(by_name):
                square = [by_name[name] for name in names]
        if not (fault := _fault(square)):
            return square
    if required:
        raise ValueError(f"metric='precomputed' needs a square table of distances, but {fault}.")
    return []


def _fault(square: list[Column]) -> str:
    slack = _TOLERANCE * max(0, *(column.glance.high for column in square))
    for row, column in enumerate(square):
        if abs(column.values[row]) > slack:
            return f"{quote(column.name)} is {column.values[row]:g} from itself, not 0"
    distances = mirrored(np.array([column.values for column in square]))
    with np.errstate(invalid="ignore"):
        faults = {
            "is negative": distances < -slack,
            "differs each way": distances - distances.T > slack,
        }
    for fault, cells in faults.items():
        if cells.any():
            a, b = (quote(square[i].name) for i in divmod(int(cells.argmax()), len(square)))
            return f"the distance between {a} and {b} {fault}"
    return "" if slack else "no distance is above 0"


def mirrored(distances: np.ndarray) -> np.ndarray:
    """Complete a table of which only a triangle was typed."""
    whole = np.where(np.isnan(distances), distances.T, distances)
    np.fill_diagonal(whole, np.nan_to_num(whole.diagonal()))
    return whole


def place_columns(columns: list[Column], required: bool) -> list[Column]:
    """Latitude and longitude, or none. Without such names, two columns are taken in that order."""
    numeric = [column for column in columns if column.coding.kind == "number"]
    likely = [column for column in numeric if "l" in column.name.lower()]  # quick in a wide table
    named = [[c for c in likely if name.fullmatch(c.words)] for name in (_LATITUDE, _LONGITUDE)]
    pair = [found[0] for found in named if len(found) == 1]
    if len(pair) < 2 and required:
        pair = numeric
    if len(pair) != 2 and not required:
        return []
    try:
        if len(pair) != 2:
            raise ValueError(
                "metric='haversine' needs one latitude and one longitude, under those names or "
                f"as the only two columns. Found {listing(column.name for column in columns)}."
            )
        _check_degrees(np.column_stack([c.values for c in pair]), [c.name for c in pair])
    except ValueError:
        if required:
            raise
        return []
    return pair


def _check_degrees(places: np.ndarray, names: list[str]) -> None:
    for degrees, name, (role, (low, high)) in zip(places.T, names, DEGREES.items(), strict=True):
        if (outside := (degrees < low) | (degrees > high)).any():
            raise ValueError(
                f"Column {quote(name)} holds {degrees[outside][0]:g} in data row "
                f"{outside.argmax() + 1:,}, but a {role} lies between {low} and {high} degrees."
            )
