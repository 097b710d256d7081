"""Check what the test's shortcut costs: how often does one cloud win by a landslide?

python -m benchmarks.landslides [--sets 3000]

Each cloud is drawn many times, and each draw plays the data against the others in a random order.
"""

import argparse
from itertools import product

import numpy as np
import pandas as pd

from paretok_widgets.methods.auto.rating import rate
from paretok_widgets.methods.auto.reference import Cloud
from paretok_widgets.methods.auto.sequential import landslide_lead, looks, sequential_test
from paretok_widgets.methods.auto.significance import simulation_count
from paretok_widgets.progress import simulating

ALPHAS, REPEATS = (0.1, 0.05, 0.01), 5
ROWS = 30, 100, 400
SPREADS = {"curve": [1], "line": [1], "strip": [1, 0.1], "square": [1, 1], "20-D": [1] * 20}


def ratings_of(cloud: Cloud, sets: int) -> np.ndarray:
    with simulating(0, None, False) as simulate:
        draws = simulate(lambda rng: rate(cloud.draw(rng), not cloud.is_curve).total, sets)
        return np.array([*draws])


def rates(ratings: np.ndarray, n_rows: int, alpha: float) -> dict[str, float]:
    rng, stops = np.random.default_rng(0), looks(simulation_count(None, alpha), alpha)
    leads = landslide_lead(stops[1], n_rows), np.inf
    rows = []
    for own in np.arange(len(ratings)).repeat(REPEATS):
        others = rng.choice(np.delete(ratings, own), stops[-1], replace=False)
        quick, full = (sequential_test(ratings[own], others, stops, alpha, x) for x in leads)
        rows.append((quick.skipped > 0, quick.p_value <= alpha, full.p_value <= alpha))
    names = "landslides", "split", "split without the shortcut"
    return dict(zip(names, np.mean(rows, axis=0), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sets", type=int, default=3_000, help="at least 1,000")
    sets, found = parser.parse_args().sets, {}
    for n, (shape, spreads) in product(ROWS, SPREADS.items()):
        ratings = ratings_of(Cloud(n, np.array(spreads, float), shape == "curve"), sets)
        found |= {(alpha, n, shape): rates(ratings, n, alpha) for alpha in ALPHAS}
    print(pd.DataFrame(found).T.sort_index().map("{:.2%}".format).to_string())


if __name__ == "__main__":
    main()
