"""Names beside the points of a small table, each only where it covers nothing."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from .drawing import CAPTION_SIZE, Caption, Drawing
from .lettering import fitted, text_width

# Pixels
_LONGEST = 110
_BESIDE = 7
_DOT = 4
_TAG = 7
_OVERHANG = 6
_LIFTS = (0, 7, -7)


def with_point_names(drawing: Drawing, xy: np.ndarray, names: Sequence[str], side: int) -> Drawing:
    """Name the points in a frame of `side` pixels, the loneliest first, and count those left."""
    pixels = drawing.to_unit(xy) * side
    tags = drawing.to_unit(np.array([tag.at for tag in drawing.tags])) * side
    taken = np.vstack([_squares(pixels, _DOT), _squares(tags, _TAG)])
    gaps = np.linalg.norm(pixels[:, None] - pixels, axis=2)
    low, high = drawing.corners
    captions = []
    for i in np.argsort(-np.sort(gaps)[:, 1], kind="stable"):
        name = fitted(names[i], CAPTION_SIZE, _LONGEST)
        for lift, way in product(_LIFTS, (1, -1)):
            at = pixels[i] + [way * _BESIDE, lift]
            box = _box(at, way * text_width(name, CAPTION_SIZE))
            is_inside = box.min() >= 0 and box.max() <= side + _OVERHANG
            # A point just past its end would seem to be the one that it names.
            reach = _box(at, way * (text_width(name, CAPTION_SIZE) + _BESIDE))
            is_own = np.hypot(*(pixels - at).T).argmin() == i  # or it would name another point
            if is_inside and is_own and not _touches(reach, taken):
                taken = np.vstack([taken, box])
                place = low + at / side * (high - low)
                captions.append(Caption(place, name, "start" if way > 0 else "end"))
                break
    note = f"{len(captions)} of {len(names)} names fit." if len(captions) < len(names) else ""
    return drawing._replace(captions=captions, note=f"{drawing.note}\n{note}".strip())


def _box(at: np.ndarray, width: float) -> np.ndarray:
    """Return the left, bottom, right and top of a text that runs `width` from a point."""
    left, right = sorted([at[0], at[0] + width])
    return np.array([left, at[1] - CAPTION_SIZE / 2 - 1, right, at[1] + CAPTION_SIZE / 2 + 1])


def _squares(centres: np.ndarray, half: float) -> np.ndarray:
    return np.hstack([centres - half, centres + half])


def _touches(box: np.ndarray, others: np.ndarray) -> bool:
    return bool(((box[:2] < others[:, 2:]) & (others[:, :2] < box[2:])).all(axis=1).any())
