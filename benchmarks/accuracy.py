"""Score the default method, or a peer, on data whose clusters are known.

python -m benchmarks.accuracy [--suite FOLDER] [--method NAME] [--seeds 1 2 3] [FAMILY ...]

FOLDER is a copy of Gagolewski et al., "A benchmark suite for clustering algorithms", v1.1.0.
An answer is exact if k is that of any reference labelling. ARI is the best over those labellings,
without the points that they mark as noise.
"""

import argparse
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk

from . import peers, shapes

PEERS = {
    "silhouette": partial(peers.silhouette_sweep, k_max=60, sample=1500),
    "mixture": peers.mixture_bic,
    "hdbscan": peers.hdbscan,
}
GENERATED = {
    family.__name__: family
    for family in (shapes.shapes, shapes.blobs, shapes.units, shapes.embeddings, shapes.single)
}


def suite(folder: Path) -> Iterator[shapes.Case]:
    for data in sorted(folder.glob("*/*.data.gz")):
        name = data.name.split(".")[0]
        labellings = [np.loadtxt(path, int) for path in data.parent.glob(f"{name}.labels*.gz")]
        yield f"{data.parent.name}/{name}", np.loadtxt(data, ndmin=2), labellings


def thesis() -> Iterator[shapes.Case]:
    """The data of each row of the thesis's tables."""
    for row, name in pk.datasets.published()["dataset"].items():
        points, labels = pk.datasets.thesis(name)
        yield f"row {row}", points, [labels + 1]


def real() -> Iterator[shapes.Case]:
    for name in ("iris", "wine", "breast_cancer", "digits"):
        frame, labels = getattr(pk.datasets, name)()
        yield name, frame.to_numpy(), [labels + 1]


def judge(case: shapes.Case, method: str, metric: str, stability: bool) -> dict:
    name, points, labellings = case
    true = sorted({int(labelling.max()) for labelling in labellings})
    row = {"name": name, "true": true}
    if method in PEERS:
        labels = PEERS[method](points)
    else:
        result = pk.find_k(points, metric=metric, progress=False)
        labels = result.labels
        row |= {
            "alternatives": result.alternatives,
            "offered": bool({result.k, *result.alternatives} & set(true)),
            "clear": result.clear,
        }
        if stability:
            row["stable"] = pk.find_k(points, random_state=1, progress=False).k == result.k
    k = max(1, len(set(labels.tolist()) - {-1}))
    ari = max(adjusted_rand_score(known[known > 0], labels[known > 0]) for known in labellings)
    return row | {"k": k, "exact": k in true, "ari": round(ari, 4)}


def report(family: str, rows: pd.DataFrame, verbose: bool) -> None:
    print(f"{family}: exact {rows.exact.sum()}/{len(rows)}, ARI {rows.ari.mean():.3f}", flush=True)
    if family == "single":
        split = (~rows.exact).groupby(rows.name.str.split().str[0]).mean()
        print("  split:", ", ".join(f"{shape} {share:.1%}" for shape, share in split.items()))
    elif "clear" in rows:
        print(
            f"  answer or alternative {rows.offered.sum()}, "
            f"alternatives a set {rows.alternatives.map(len).mean():.2f}, "
            f"clear {rows.clear.sum()} of which exact {rows.exact[rows.clear].sum()}"
            + (f", same k with another seed {rows.stable.sum()}" if "stable" in rows else "")
        )
    shown = rows if family == "real" else rows[~rows.exact & verbose]
    if len(shown):
        print(shown.filter(["name", "true", "k", "alternatives", "ari"]).to_string(index=False))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("families", nargs="*", metavar="FAMILY")
    parser.add_argument("--suite", type=Path, metavar="FOLDER")
    parser.add_argument("--method", choices=["paretok", *PEERS], default="paretok")
    parser.add_argument("--seeds", type=int, nargs="+", default=[101])
    parser.add_argument("-v", "--verbose", action="store_true", help="list the misses")
    given = parser.parse_args()

    families = {"suite": partial(suite, given.suite)} if given.suite else {}
    families |= {"thesis": thesis, "real": real}
    for name, draw in GENERATED.items():
        families[name] = lambda draw=draw: (
            case for seed in given.seeds for case in draw(np.random.default_rng(seed))
        )
    if unknown := set(given.families) - set(families):
        parser.error(f"no family {', '.join(unknown)}; choose from {', '.join(families)}")
    for name in given.families or families:
        metric = "cosine" if name == "embeddings" else "euclidean"
        rows = [judge(case, given.method, metric, name == "suite") for case in families[name]()]
        if not rows:
            parser.error(f"{given.suite} holds no */*.data.gz")
        report(name, pd.DataFrame(rows), given.verbose)


if __name__ == "__main__":
    main()
