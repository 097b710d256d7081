"""Check what the test's shortcut costs: how often does one cloud win by a landslide?

python -m benchmarks.landslides [--sets 1000]

Each cloud is drawn many times, and each draw plays the data against the others in a random order.
"""

import argparse

import numpy as np
import pandas as pd

from paretok_widgets.methods.auto.rating import rate
from paretok_widgets.methods.auto.reference import Cloud
from paretok_widgets.methods.auto.sequential import landslide_lead, looks, sequential_test
from paretok_widgets.progress import simulating

ALPHA, REPEATS = 0.05, 5
ROWS = 30, 100, 400
SPREADS = {"curve": [1], "line": [1], "strip": [1, 0.1], "square": [1, 1], "20-D": [1] * 20}


def rates(cloud: Cloud, sets: int) -> dict[str, float]:
    with simulating(0, None, False) as simulate:
        draws = simulate(lambda rng: rate(cloud.draw(rng), not cloud.is_curve).total, sets)
        ratings = np.array([*draws])
    rng, stops = np.random.default_rng(0), looks(199, ALPHA)
    leads = landslide_lead(stops[1], cloud.n), np.inf
    rows = []
    for own in np.arange(sets).repeat(REPEATS):
        others = rng.choice(np.delete(ratings, own), stops[-1], replace=False)
        quick, full = (sequential_test(ratings[own], others, stops, ALPHA, x) for x in leads)
        rows.append((quick.skipped > 0, quick.p_value <= ALPHA, full.p_value <= ALPHA))
    names = "landslides", "split", "split without the shortcut"
    return dict(zip(names, np.mean(rows, axis=0), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--sets", type=int, default=1_000)
    sets = parser.parse_args().sets
    found = {
        (n, shape): rates(Cloud(n, np.array(spreads, float), shape == "curve"), sets)
        for n in ROWS
        for shape, spreads in SPREADS.items()
    }
    print(pd.DataFrame(found).T.map("{:.2%}".format).to_string())


if __name__ == "__main__":
    main()
