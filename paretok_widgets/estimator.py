"""`find_k` as a scikit-learn estimator."""

from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, ClusterMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from .api import find_k
from .options import Metric
from .tables.messages import converting

_INPUT: dict[str, Any] = {"accept_sparse": "csr", "ensure_all_finite": "allow-nan"}


class ParetoK(ClusterMixin, BaseEstimator):
    """Cluster numeric data without being told the number of clusters.

    The parameters are those of `find_k`, except that `random_state` may also be None or a
    `RandomState`. Nothing is guessed: every feature is used, and the metric is the one given.
    Gaps are filled, but a row that lacks half or more of its values gets the label -1.

    Attributes
    ----------
    n_clusters_ : int
    labels_ : ndarray of shape (n_samples,)
    result_ : Result
        The evidence, the alternatives and the picture.

    Examples
    --------
    >>> from paretok_widgets import datasets
    >>> X, _ = datasets.thesis("7")
    >>> ParetoK().fit(X).n_clusters_
    3
    """

    def __init__(
        self,
        *,
        k: int | range | None = None,
        min_size: int | None = None,
        method: Literal["auto", "thesis"] = "auto",
        k_max: int | None = None,
        n_neighbors: int | None = None,
        n_sim: int | None = None,
        scale: bool | Literal["auto"] = "auto",
        metric: Metric = "euclidean",
        alpha: float = 0.05,
        random_state: int | np.random.RandomState | None = 0,
        n_jobs: int | None = None,
    ) -> None:
        self.k = k
        self.min_size = min_size
        self.method = method
        self.k_max = k_max
        self.n_neighbors = n_neighbors
        self.n_sim = n_sim
        self.scale = scale
        self.metric = metric
        self.alpha = alpha
        self.random_state = random_state
        self.n_jobs = n_jobs

    def fit(self, X: Any, y: Any = None) -> Self:
        """Find the clusters of `X`, shape (n_samples, n_features). `y` is ignored."""
        if self.metric == "auto":
            raise ValueError("ParetoK guesses no metric: name one, such as 'euclidean'.")
        with converting():
            data = validate_data(self, X, ensure_min_samples=2, **_INPUT)
        if hasattr(self, "feature_names_in_"):  # a sparse frame comes back as a matrix
            index = getattr(X, "index", None)
            data = X if issparse(data) else pd.DataFrame(data, index, self.feature_names_in_)
        keywords = self.get_params()
        if self.random_state is None or isinstance(self.random_state, np.random.RandomState):
            keywords["random_state"] = check_random_state(self.random_state).randint(2**31 - 1)
        roles = dict.fromkeys(range(data.shape[1]), "measurement")
        self.result_ = find_k(data, roles=roles, progress=False, **keywords)
        self.n_clusters_ = self.result_.k
        self.labels_ = self.result_.labels.copy()
        return self

    def predict(self, X: Any) -> np.ndarray:
        """Give each row of `X` the label of the nearest row that was seen in `fit`."""
        check_is_fitted(self)
        with converting():
            data = validate_data(self, X, reset=False, **_INPUT)
        return self.result_.predict(data)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        tags.input_tags.pairwise = self.metric == "precomputed"
        return tags
