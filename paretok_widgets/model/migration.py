"""Older versions of the model file, brought up to the current one as they are read."""

from typing import Any

import numpy as np

from ..tables.columns.categories import normal_text
from ..tables.columns.coding import FLAG
from .archive import Archive
from .checking import field, finite, items

_LARGEST_LOG = 500  # whose exponential is still far from overflowing


def upgraded(document: dict[str, Any], archive: Archive) -> dict[str, Any]:
    """Return the document in the current version, and give `archive` the arrays that it lacks."""
    return _from_version_1(document, archive) if document["version"] == 1 else document


def _from_version_1(document: dict[str, Any], archive: Archive) -> dict[str, Any]:
    """It knew only each column's categories, one decimal mark for all, and no floors or merges."""
    columns = []
    start = 0
    donors = None if "reduction" in document else archive.array("donors", "<f8", None, None)
    for old in items(document, "columns", dict):
        levels = items(old, "categories", str)
        coding: dict[str, Any] = {"mark": field(document, "decimal", str)}
        if levels:
            coding = {"kind": "category", "levels": _renamed(levels)}
        elif donors is not None and _is_flag(donors[:, start : start + 1]):
            coding |= {"answers": list(FLAG.answers), "ranks": list(FLAG.ranks)}
        columns.append({**old, **coding})
        start += len(levels) or 1
    stages = []
    lacking = field(document, "k", int) - 1
    for i, stage in enumerate(items(document, "stages", dict)):
        parts = min(len(archive.array(f"stage{i}/labels", "<i4", None, None)), lacking + 1)
        stages.append({**stage, "parts": parts, "merges": []})
        lacking -= parts - 1
        archive.added[f"stage{i}/floor"] = _floor(archive, f"stage{i}")
    return {**document, "columns": columns, "stages": stages, "delimiter": "", "names": []}


def _renamed(levels: tuple[str, ...]) -> list[str]:
    """Call "1.0" "1", unless that is a category too."""
    return [level if normal_text(level) in levels else normal_text(level) for level in levels]


def _is_flag(values: np.ndarray) -> bool:
    return bool(np.isin(values[~np.isnan(values)], (0, 1)).all())


def _floor(archive: Archive, stage: str) -> np.ndarray:
    """Recover the least known values. The bounds lie at least their span beyond them."""
    offset = archive.array(f"{stage}/offset", "<f8", None)
    centre, spread = (
        finite(archive, f"{stage}/{part}", len(offset)) for part in ("centre", "spread")
    )
    low, high = finite(archive, f"{stage}/bounds", 2, len(offset))
    least = (low + (high - low) / 3) * spread + centre
    fence = archive.array(f"{stage}/fences", "<f8", 2, len(offset))[0]
    is_known = ~np.isnan(offset) & (least > fence)  # a value beyond the fence was pulled in
    return np.where(is_known, np.exp(np.minimum(least, _LARGEST_LOG)) - offset, -np.inf)
