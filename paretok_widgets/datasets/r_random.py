"""R's default random numbers, which the thesis drew its data with."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri


class RRandom:
    """The stream that follows `set.seed(seed)` in R.

    >>> RRandom(1984).rnorm(2).round(6).tolist()
    [0.409203, -0.323025]
    """

    def __init__(self, seed: int) -> None:
        scrambled = []
        for _ in range(51 + 624):
            seed = (69069 * seed + 1) % 2**32
            scrambled.append(seed)
        self._twister = np.random.MT19937()
        self._twister.state = {
            "bit_generator": "MT19937",
            "state": {"key": np.array(scrambled[51:], dtype=np.uint32), "pos": 624},
        }

    def runif(self, n: int) -> NDArray[np.float64]:
        return self._twister.random_raw(n) / 2**32

    def rnorm(self, n: int) -> NDArray[np.float64]:
        """Inversion, with a second uniform supplying the low bits of the first."""
        high, low = self.runif(2 * n).reshape(n, 2).T
        return ndtri((np.floor(2**27 * high) + low) / 2**27)
