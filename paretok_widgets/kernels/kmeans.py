"""Lloyd's algorithm.

On a few hundred rows, scikit-learn's `KMeans` takes longer to start than this takes to finish.
"""

import numpy as np

from . import kernel


@kernel
def lloyd(columns: np.ndarray, labels: np.ndarray, k: int, rounds: int) -> None:
    """Improve `labels` in place, emptying no cluster. `columns` holds the points, shape (d, n)."""
    d, n = columns.shape
    sums, sizes = np.empty((k, d), np.float64), np.empty(k, np.int64)
    squared, least = np.empty(n, np.float64), np.empty(n, np.float64)
    nearest = np.empty(n, np.int64)
    for _ in range(rounds):
        for j in range(k):
            sizes[j] = 0
            for c in range(d):
                sums[j, c] = 0.0
        for i in range(n):
            sizes[labels[i]] += 1
            least[i], nearest[i] = np.inf, labels[i]
        for c in range(d):
            for i in range(n):
                sums[labels[i], c] += columns[c, i]

        for j in range(k):
            for i in range(n):
                squared[i] = 0.0
            for c in range(d):
                centre = sums[j, c] / sizes[j]
                for i in range(n):
                    squared[i] += (columns[c, i] - centre) ** 2
            for i in range(n):
                if squared[i] < least[i]:
                    least[i], nearest[i] = squared[i], j

        moves = 0
        for i in range(n):
            if nearest[i] != labels[i] and sizes[labels[i]] > 1:
                sizes[labels[i]] -= 1
                labels[i], moves = nearest[i], moves + 1
        if not moves:
            break
