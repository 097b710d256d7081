"""The results printed in Vieira (2018), as data."""

import pandas as pd

from .recipes import THESIS_SETS, thesis

_FAILED = None  # the thesis's "fail.MST"

# For each data set, its runs as (letter, n_neighbors, n_sim, k_max, the k reported).
_RUNS: dict[str, list[tuple[str, int, int, int, int | None]]] = {
    "1": [("", 8, 100, 5, 3)],
    "2": [("", 8, 400, 5, 2)],
    "3": [("", 3, 400, 5, 2)],
    "4": [("", 8, 100, 5, 2)],
    "5": [("a", 8, 100, 5, 2), ("b", 3, 400, 5, 2)],
    "6": [("", 10, 1000, 5, _FAILED)],
    "7": [("", 25, 100, 5, 3)],
    "8": [("", 8, 400, 5, 3)],
    "9": [("", 7, 400, 5, _FAILED)],
    "10": [("", 7, 400, 5, 4)],
    "11": [("a", 5, 400, 6, 6), ("b", 5, 1000, 6, 6), ("c", 7, 1000, 6, 4)],
    "12": [("a", 3, 400, 5, 5), ("b", 7, 1000, 5, _FAILED)],
    "13": [("a", 7, 1000, 5, 4), ("b", 25, 1000, 5, 4)],
    "14": [("a", 25, 400, 5, 5), ("b", 10, 1000, 6, 5)],
    "15a": [("", 7, 400, 5, 4)],
    "15": [("b", 20, 300, 5, 2), ("c", 15, 300, 5, 3), ("d", 15, 1000, 5, 3)],
    "16": [("", 20, 300, 5, 2)],
    "17": [("", 30, 300, 5, 4)],
    "18": [("", 25, 100, 5, 3)],
}
_MISPRINTED_SIZES = {"13": 550, "17": 300}


def published() -> pd.DataFrame:
    """The thesis's 27 runs, indexed by their names in it ("1", "5a", …).

    `published_k` is missing where the thesis reports that the tree's cut missed the true
    groups, and `answer` is the outcome in words. `k_max` is inferred, as the tables omit it.

    >>> published().loc["11a", ["dataset", "answer"]].tolist()
    ['11', 'k ≥ 6']
    """
    rows = {}
    for name, runs in _RUNS.items():
        points, labels = thesis(name)
        for letter, n_neighbors, n_sim, k_max, k in runs:
            rows[name + letter] = {
                "dataset": name,
                "fidelity": THESIS_SETS[name].fidelity,
                "n_points": len(points),
                "n_points_printed": _MISPRINTED_SIZES.get(name, len(points)),
                "dimensions": points.shape[1],
                "n_neighbors": n_neighbors,
                "n_sim": n_sim,
                "k_max": k_max,
                "true_k": labels.max() + 1,
                "published_k": k,
                "answer": "cut failed" if k is _FAILED else f"k {'≥' if k == k_max else '='} {k}",
            }
    table = pd.DataFrame.from_dict(rows, orient="index")
    return table.astype({"published_k": "Int64"}).rename_axis("run")
