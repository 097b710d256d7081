"""Switch each step of the default method off in turn, and score what is left.

python -m benchmarks.ablation [--suite FOLDER] [--tables FOLDER] [--seeds 1 2] [--steps A B]
"""

from contextlib import ExitStack
from unittest.mock import patch

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

import paretok_widgets as pk
from paretok_widgets.methods.auto.resampling import count_votes

from . import accuracy

OFF = {  # what replaces each name in the package
    "nothing": {},
    "codes": {"tables.table.unrelated_codes": lambda _, doubtful: doubtful & False},
    "noise weights": {
        "preparation.scaling.noise_weights": lambda values, *_: np.ones(values.shape[1])
    },
    "logs": {"tuning.SKEWNESS": np.inf},
    "winsorising": {"preparation.scaling._middle": lambda values: np.sort(values, axis=0)[[0, -1]]},
    "shared units": {"tuning.RANGE_RATIO": 0},
    "repeats": {"tables.columns.choosing.leave_out_repeats": lambda *_: None},
    "jitter": {"methods.auto.points.jitter": lambda values, _: values},
    "odd rows": {"methods.auto.points.odd_rows": lambda *_: np.empty(0, int)},
    "facing": {"tuning.FACING": 0},
    "unevenness": {"tuning.UNEVENNESS": 0},
    "drift": {"tuning.DRIFT": 0},
    "straight valleys": {"tuning.AXIS_WINDOW": np.inf},
    "peak width": {"tuning.PEAK_WIDTH": 0},
    "slack": {"tuning.SLACK": 1e-9},
    "component scores": {"tuning.NO_CHANCE": 0},
    "mixtures": {"methods.auto.candidates.fit_mixtures": lambda _, starts: starts},
    "front": {
        "methods.auto.candidates._are_near_the_front": lambda pairs: np.ones(len(pairs), bool)
    },
    "plain groups": {"tuning.PLAIN_SEPARATION": np.inf},
    "resampling": {
        "methods.auto.steps.hold_vote": lambda found, _, k, *__: count_votes([found.scores_by_k], k)
    },
    "loosening": {"methods.auto.significance.loosened": lambda scaled, *_: scaled},
    "landslides": {"tuning.LEAST_LANDSLIDE": np.inf},
    "curves": {"tuning.CURVE": 1},
    "borders in the test": {"tuning.BORDER_KS": (1,)},
    "gap in the test": {"tuning.GAP_WEIGHT": 0},
}


def judge(case, step: str) -> dict:
    with ExitStack() as stack:
        for name, stand_in in OFF[step].items():
            stack.enter_context(patch(f"paretok_widgets.{name}", stand_in))
        return accuracy.agreement(pk.find_k(case[1], progress=False, n_jobs=1).labels, case)


def main() -> None:
    parser = accuracy.arguments(__doc__)
    parser.add_argument("--steps", nargs="+", choices=OFF)
    given = parser.parse_args()
    families = accuracy.chosen_families(parser, given)
    cases = {name: list(family()) for name, family in families.items()}
    for step in given.steps or OFF:
        cells = []
        for name, family in cases.items():
            rows = pd.DataFrame(Parallel(-1)(delayed(judge)(c, step) for c in family))
            cells.append(f"{name} {rows.exact.sum()}/{len(rows)}, {rows.ari.mean():.3f}")
        print(f"without {step:17}", " | ".join(cells), flush=True)


if __name__ == "__main__":
    main()
