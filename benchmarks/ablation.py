"""Switch each step of the default method off in turn, and score what is left.

python -m benchmarks.ablation [--suite FOLDER] [--tables FOLDER] [--seeds 1 2] [--steps A B]

Steps 1 to 4 are scored on their own, on every row: as if the test had passed, with no resampling.
So the families that hold a single cloud are left out. With --whole, `find_k` is scored instead.
"""

from contextlib import ExitStack
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

import paretok_widgets as pk
from paretok_widgets.methods.auto import gathering, selection, tuning
from paretok_widgets.tables import as_table

from . import accuracy

OFF = {  # what replaces each name in `methods.auto`
    "nothing": {},
    "column weights": {"preparation.column_weights": lambda values, *_: np.ones(values.shape[1])},
    "logs": {"tuning.SKEWNESS": np.inf},
    "winsorising": {"preparation._middle": lambda values: np.sort(values, axis=0)[[0, -1]]},
    "shared units": {"tuning.RANGE_RATIO": 0},
    "binned copies": {
        "relevance._are_binned_copies": lambda values, _: np.zeros(values.shape[1], bool)
    },
    "jitter": {"preparation.jitter": lambda values, _: values},
    "odd rows": {"preparation.odd_rows": lambda *_: np.empty(0, int)},
    "facing": {"tuning.FACING": 0},
    "unevenness": {"tuning.UNEVENNESS": 0},
    "drift": {"tuning.DRIFT": 0},
    "straight valleys": {"tuning.AXIS_WINDOW": np.inf},
    "knee": {"support._connectivity_knees": lambda _, cuts: np.ones(len(cuts) - 1)},
    "round groups": {"selection.Search._fitted": []},
    "mixtures": {"selection.Mixtures.refit": lambda *_: []},
    "beyond doubt": {"selection.Search._is_beyond_doubt": lambda *_: False},
    "shapes first": {"selection.Search._are_shapes": False},
    "guessing": {"selection.Search.is_guess": False},
    "peak width": {"tuning.PEAK_WIDTH": 0},
    "slack": {"tuning.SLACK": 1e-9},
    "form": {"tuning.FORM": 0},
}
OFF_IN_WHOLE = {
    "resampling": {"tuning.RESAMPLES": (1, 1, 0)},
    "near ties": {"resampling.tuning": SimpleNamespace(**vars(tuning) | {"SLIGHT": 1e-9})},
    "curves": {"tuning.CURVE": 1},
    "compactness test": {"steps._shows_groups": lambda *_: False},
}


def searched_labels(data) -> np.ndarray:
    table = as_table(data)
    gathered = gathering.gather(table.values, table.sources, "auto", lambda: None)
    found = selection.Search(gathered.prepared.points, tuning.K_MAX, tuning.K_MAX)
    labels = found.winner.labels if found.winner else found.cuts[found.k - 1]
    return labels[gathered.nearest]


def judge(case, step: str, whole: bool) -> dict:
    with ExitStack() as stack:
        for name, stand_in in (OFF | OFF_IN_WHOLE)[step].items():
            stack.enter_context(patch(f"paretok_widgets.methods.auto.{name}", stand_in))
        find = partial(pk.find_k, progress=False, n_jobs=1)
        return accuracy.agreement(find(case[1]).labels if whole else searched_labels(case[1]), case)


def main() -> None:
    parser = accuracy.arguments(__doc__)
    parser.add_argument("--steps", nargs="+", choices=OFF | OFF_IN_WHOLE)
    parser.add_argument("--whole", action="store_true")
    given = parser.parse_args()
    if not given.whole and OFF_IN_WHOLE.keys() & set(given.steps or ()):
        parser.error("those steps need --whole")
    families = accuracy.chosen_families(parser, given, skip=() if given.whole else accuracy.SINGLE)
    cases = {name: list(family()) for name, family in families.items()}
    for step in given.steps or (OFF | OFF_IN_WHOLE if given.whole else OFF):
        cells = []
        for name, family in cases.items():
            rows = pd.DataFrame(Parallel(-1)(delayed(judge)(c, step, given.whole) for c in family))
            cells.append(f"{name} {rows.exact.sum()}/{len(rows)}, {rows.ari.mean():.3f}")
        print(f"without {step:17}", " | ".join(cells), flush=True)


if __name__ == "__main__":
    main()
