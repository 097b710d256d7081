"""The keywords of `find_k`, checked once."""

from dataclasses import dataclass
from numbers import Integral, Real
from typing import Any, Literal, get_args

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
        if not _is_count(self.random_state, 0):
            self._refuse("random_state", "a whole number of at least 0")
        if not (isinstance(self.alpha, Real) and 1 / MAX_SIMULATIONS <= self.alpha < 1):
            self._refuse("alpha", f"at least {1 / MAX_SIMULATIONS:.5f} and below 1")

    def check_limits(self, n_rows: int) -> None:
        """Refuse counts past their limit. Those that the number of rows caps anyway may pass."""
        for name, (_, most) in _COUNTS.items():
            asked = getattr(self, name) or 0
            if self.method == "thesis" and name != "n_sim":  # it keeps this many for every row
                most = min(most, MAX_CELLS // n_rows)
            if (asked if name == "n_sim" else min(asked, n_rows - 1)) > most:
                self._refuse(name, f"at most {most:,}")

    def _refuse(self, name: str, wanted: str) -> None:
        raise ValueError(f"{name} must be {wanted}, not {getattr(self, name)!r}.")


def _is_count(value: Any, least: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least
