"""The menu of examples that the widgets offer."""

from collections.abc import Callable, Mapping
from functools import partial
from types import MappingProxyType
from typing import Any

import pandas as pd

from . import real, shapes
from .recipes import THESIS_SETS, thesis


def _measurements(load: Callable[..., tuple[Any, Any]], *arguments: str) -> pd.DataFrame:
    data, _ = load(*arguments)
    if isinstance(data, pd.DataFrame):
        return data
    d = data.shape[1]
    return pd.DataFrame(data, columns=list("xyz"[:d]) if d <= 3 else [f"x{i}" for i in range(d)])


EXAMPLES: Mapping[str, Callable[[], pd.DataFrame]] = MappingProxyType(
    {
        "Three blobs": partial(_measurements, shapes.blobs),
        "Two moons": partial(_measurements, shapes.moons),
        "Two rings": partial(_measurements, shapes.rings),
        "Blobs with outliers": partial(_measurements, shapes.outliers),
        "No clusters": partial(_measurements, shapes.no_clusters),
        "Iris flowers": partial(_measurements, real.iris),
        "Wines": partial(_measurements, real.wine),
        "Breast tumours": partial(_measurements, real.breast_cancer),
        "Handwritten digits": partial(_measurements, real.digits),
        **{
            f"Thesis {name}: {about.description}": partial(_measurements, thesis, name)
            for name, about in THESIS_SETS.items()
        },
    }
)
"""Title → function that loads the measurements, without their true labels."""
