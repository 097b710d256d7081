"""The real tables that come with scikit-learn, each as (measurements, true labels)."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray
lazy from sklearn import datasets

LabelledFrame = tuple[pd.DataFrame, NDArray[np.int64]]


def iris() -> LabelledFrame:
    """150 flowers of 3 species, two of which touch (Fisher, 1936)."""
    return _load("iris")


def wine() -> LabelledFrame:
    """178 wines of 3 cultivars, in 13 columns of very different units (Forina and others)."""
    return _load("wine")


def breast_cancer() -> LabelledFrame:
    """569 benign or malignant tumours in 30 columns (Wolberg, Street and Mangasarian)."""
    return _load("breast_cancer")


def digits() -> LabelledFrame:
    """1,797 handwritten digits of 8 × 8 pixels (Alpaydin and Kaynak)."""
    return _load("digits")


def _load(name: str) -> LabelledFrame:
    frame, target = getattr(datasets, f"load_{name}")(return_X_y=True, as_frame=True)
    return frame, target.to_numpy(np.int64, copy=True)
