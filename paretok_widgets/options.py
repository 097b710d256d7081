"""The keywords of `find_k`, checked once."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal, get_args

import numpy as np

from .limits import MAX_CELLS, MAX_SIMULATIONS

Metric = Literal["auto", "euclidean", "cosine", "correlation", "haversine", "precomputed"]

MAX_K = 500
MAX_NEIGHBOURS = 1_000
_COUNTS = {
    "k_max": (2, MAX_K),
    "n_neighbors": (1, MAX_NEIGHBOURS),
    "n_sim": (3, MAX_SIMULATIONS),
}


@dataclass(frozen=True)
class Options:
    """What decides the answer, besides the data. None leaves a number to the method."""

    method: Literal["auto", "thesis"] = "auto"
    k_max: int | None = None
    n_neighbors: int | None = None
    n_sim: int | None = None
    scale: bool | Literal["auto"] = "auto"
    metric: Metric = "auto"
    alpha: float = 0.05
    random_state: int = 0
    k: int | range | None = None  # chosen by hand, or to be chosen from
    min_size: int | None = None  # of a cluster, in the user's rows

    def __post_init__(self) -> None:
        choices = {
            "method": ("auto", "thesis"),
            "scale": ("auto", True, False),
            "metric": get_args(Metric),
        }
        for name, allowed in choices.items():
            if getattr(self, name) not in allowed:
                self._refuse(name, " or ".join(map(repr, allowed)))
        for name, (least, _) in _COUNTS.items():
            if getattr(self, name) is not None and not _is_count(getattr(self, name), least):
                self._refuse(name, f"a whole number of at least {least}")
        if self.min_size is not None and not _is_count(self.min_size, 1):
            self._refuse("min_size", "a whole number of at least 1")
        is_range = isinstance(self.k, range) and bool(self.k) and min(self.k[0], self.k[-1]) >= 1
        if not (self.k is None or is_range or _is_count(self.k, 1)):
            self._refuse("k", "a whole number of at least 1, or a range of them")
        if self._k_ends[1] > (most := self.k_max or MAX_K):
            origin = ", which is k_max" if self.k_max else ""
            self._refuse("k", f"at most {most:,}{origin}")
        if not _is_count(self.random_state, 0):
            self._refuse("random_state", "a whole number of at least 0")
        if not (isinstance(self.alpha, Real) and 1 / MAX_SIMULATIONS <= self.alpha < 1):
            self._refuse("alpha", f"at least {1 / MAX_SIMULATIONS:.5f} and below 1")

    @property
    def k_range(self) -> range:
        """The k to choose from, which is empty unless `k` is a range."""
        return self.k if isinstance(self.k, range) else range(0)

    @property
    def _k_ends(self) -> list[int]:
        """The smallest and the largest k that were asked for."""
        if isinstance(self.k, range):
            return sorted([self.k[0], self.k[-1]])
        return [self.k or 1, self.k or 1]

    def reach(self, usual: int) -> int:
        """Return `k_max`. By default it is the method's `usual` one, or a k chosen by hand."""
        return self.k_max or max(usual, self._k_ends[1])

    def check_limits(self, n_rows: int) -> None:
        """Refuse counts past their limit. Those that the number of rows caps anyway may pass."""
        for name, (_, most) in _COUNTS.items():
            asked = getattr(self, name) or 0
            if self.method == "thesis" and name != "n_sim":  # it keeps this many for every row
                most = min(most, MAX_CELLS // n_rows)
            if (asked if name == "n_sim" else min(asked, n_rows - 1)) > most:
                self._refuse(name, f"at most {most:,}")
        k = self._k_ends[0]
        size = self.min_size or 1
        if k * size > n_rows:
            counts = {"k": k, "min_size": size}
            wishes = " with ".join(f"{name}={count}" for name, count in counts.items() if count > 1)
            raise ValueError(f"{wishes} needs {k * size:,} rows, not {n_rows:,}.")

    def _refuse(self, name: str, wanted: str) -> None:
        raise ValueError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")


def check_k(k: Any, largest: int, advice: str = "") -> int:
    """Return `k`, if there is a partition for it."""
    if isinstance(k, bool) or np.ndim(k) or k not in range(1, largest + 1):
        if not _is_count(k, largest):  # it is only for a k that is too large
            advice = ""
        raise ValueError(f"k must be a whole number from 1 to {largest}, not {k!r}.{advice}")
    return int(k)


def _is_count(value: Any, least: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least
