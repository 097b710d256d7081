"""What a user would pick instead. Each takes points and returns labels."""

import numpy as np
import pandas as pd
from scipy.sparse import csr_array
from sklearn.cluster import HDBSCAN, KMeans
from sklearn.decomposition import PCA, TruncatedSVD
from sklearn.metrics import pairwise_distances_argmin, silhouette_score
from sklearn.mixture import GaussianMixture


def prepared(data: np.ndarray | pd.DataFrame) -> np.ndarray:
    """A frame as an analyst would prepare it: scaled unless wide, one-hot, in 50 components."""
    if isinstance(data, np.ndarray):
        return data
    numbers = data.select_dtypes("number")
    if data.shape[1] <= 50:
        data = data.assign(**(numbers / numbers.std().replace(0, 1)))
    points = pd.get_dummies(data).to_numpy(float)
    if points.shape[1] <= 50:
        return points
    return PCA(min(50, len(points)), random_state=0).fit_transform(points)


def gap_statistic(points: np.ndarray, k_max: int = 10, references: int = 100) -> np.ndarray:
    """Tibshirani, Walther and Hastie (2001), with scikit-learn's k-means."""
    rng = np.random.default_rng(0)

    def fits(data: np.ndarray) -> list[KMeans]:
        return [KMeans(k, random_state=0).fit(data) for k in range(1, k_max + 1)]

    models = fits(points)
    boxes = (rng.uniform(points.min(0), points.max(0), points.shape) for _ in range(references))
    simulated = np.log([[model.inertia_ for model in fits(box)] for box in boxes])
    gap = simulated.mean(axis=0) - np.log([model.inertia_ for model in models])
    error = simulated.std(axis=0) * np.sqrt(1 + 1 / references)
    return models[np.append(gap[:-1] >= gap[1:] - error[1:], True).argmax()].labels_


def silhouette_sweep(points: np.ndarray, k_max: int = 35) -> np.ndarray:
    """k-means with three starts for each k, scored on up to 1,500 rows."""
    ks, sample = range(2, min(k_max, len(points) // 6) + 1), min(len(points), 1_500)
    candidates = [KMeans(k, n_init=3, random_state=0).fit_predict(points) for k in ks]
    scores = [silhouette_score(points, y, sample_size=sample, random_state=0) for y in candidates]
    return candidates[int(np.argmax(scores))]


def reduced_sweep(matrix: csr_array) -> np.ndarray:
    """TruncatedSVD to 50 components, and the sweep on 5,000 rows, whose centres label the rest."""
    points = TruncatedSVD(50, random_state=0).fit_transform(matrix)
    sample = np.random.default_rng(0).permutation(points)[:5_000]
    centres = pd.DataFrame(sample).groupby(silhouette_sweep(sample)).mean().to_numpy()
    return pairwise_distances_argmin(points, centres)


def mixture_bic(points: np.ndarray, k_max: int = 60, patience: int = 6) -> np.ndarray:
    points = points / points.std()
    models, scores = [], []
    for k in range(1, min(k_max, len(points) // 3) + 1):
        models.append(GaussianMixture(k, random_state=0).fit(points))
        scores.append(models[-1].bic(points))
        if k - 1 - np.argmin(scores) > patience:
            break
    return models[int(np.argmin(scores))].predict(points)


def hdbscan(points: np.ndarray) -> np.ndarray:
    return HDBSCAN(min_cluster_size=min(15, len(points) // 3), copy=True).fit_predict(points)


def fast_hdbscan(points: np.ndarray) -> np.ndarray:
    from fast_hdbscan import HDBSCAN

    return HDBSCAN(min_cluster_size=15).fit_predict(points)


def evoc(points: np.ndarray) -> np.ndarray:
    from evoc import EVoC

    return EVoC().fit_predict(points)
