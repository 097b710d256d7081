"""Single populations that are far from normal, but have no gap. Each is drawn as (rng, n, d)."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist, squareform

from .shapes import Case, Rng, log_uniform, turned

AGREEMENT = np.array(["not at all", "a little", "somewhat", "mostly", "fully"])


def one_trait(rng: Rng, n: int, d: int) -> np.ndarray:
    """Standard normal columns that share one cause."""
    loading = rng.uniform(0.4, 0.8)
    return loading * rng.normal(size=(n, 1)) + np.sqrt(1 - loading**2) * rng.normal(size=(n, d))


def five_steps(rng: Rng, n: int, d: int) -> np.ndarray:
    return np.digitize(one_trait(rng, n, d + 4), [-1.4, -0.6, 0.2, 1.0])


def saturating(rng: Rng, n: int, d: int) -> np.ndarray:
    age = rng.uniform(0, 2, (n, 1))
    return 1 - np.exp(-age * rng.uniform(0.3, 1.5, d)) + rng.normal(0, 0.04, (n, d))


def flags_and_a_number(rng: Rng, n: int, _: int) -> pd.DataFrame:
    flags = {name: rng.choice(["yes", "no"], n) for name in ("smokes", "cycles")}
    return pd.DataFrame(flags).assign(years=rng.normal(44, 13, n).round())


def overlaps_of_noise(rng: Rng, n: int, d: int) -> np.ndarray:
    return squareform(pdist(rng.random((min(n, 300), 10 * d + 10)) < 0.3, "jaccard"))


def visits(rng: Rng, n: int, _: int) -> pd.DataFrame:
    """Recency, frequency and spend of customers who differ only by degree."""
    rate = rng.gamma(1.5, 3, n)
    orders = 1 + rng.poisson(rate)
    days = np.ceil(365 * rng.beta(1, orders))
    spend = (orders * rng.lognormal(3.5, 0.6, n)).round(2)
    return pd.DataFrame({"recency": days, "frequency": orders, "spend": spend})


def order_lines(rng: Rng, n: int, _: int) -> pd.DataFrame:
    items, cost = rng.geometric(0.3, n), rng.lognormal(2.5, 0.9, n).round(2)
    return pd.DataFrame({"items": items, "cost": cost, "bill": items * cost})


KINDS: dict[str, Callable[[Rng, int, int], np.ndarray | pd.DataFrame]] = {
    "gradient": lambda rng, n, d: rng.uniform(0, 5, (n, 1)) + 0.7 * rng.normal(size=(n, d)),
    "tilted box": lambda rng, n, d: turned(rng, rng.random((n, d)) * rng.uniform(1, 5, d)),
    "budget shares": lambda rng, n, d: rng.dirichlet(np.full(d + 1, rng.uniform(1, 4)), n),
    "growth": saturating,
    "scale in numbers": five_steps,
    "scale in words": lambda *size: pd.DataFrame(AGREEMENT[five_steps(*size)]).add_prefix("item"),
    "flags and a number": flags_and_a_number,
    "Jaccard of noise": overlaps_of_noise,
    "often zero": lambda *size: np.maximum(one_trait(*size) + 0.4, 0),
    "uneven totals": lambda rng, n, d: rng.poisson(rng.gamma(4, 2, (n, 1)), (n, 8 * d)),
    "random walks": lambda rng, n, d: rng.normal(size=(n, 4 * d)).cumsum(axis=1),
    "rankings": lambda rng, n, d: (
        rng.normal(np.arange(d + 4) / 3, 1, (n, d + 4)).argsort().argsort()
    ),
    "customers": visits,
    "order lines": order_lines,
}


def continua(rng: Rng) -> Iterator[Case]:
    for draw in range(10):
        n, d = log_uniform(rng, 60, 1200), log_uniform(rng, 2, 12)
        for name, kind in KINDS.items():
            table = kind(rng, n, d)
            yield f"{name}-{draw}", table, [np.ones(len(table), int)]
