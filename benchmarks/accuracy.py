"""Score the default method, or a peer, on data whose clusters are known.

python -m benchmarks.accuracy [--suite FOLDER] [--tables FOLDER] [--seeds 1 2 3] [FAMILY ...]

--suite is a copy of Gagolewski et al., "A benchmark suite for clustering algorithms", v1.1.0.
--tables holds */*.csv.gz, each with its classes, counted from 1, in columns that start "truth".
It may also hold draws.json.gz, which maps a table's name to lists of rows.
An answer is exact if k is that of any reference labelling. ARI is the best over those labellings,
without the points that they mark as noise.
"""

import argparse
import gzip
import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from joblib import Parallel, delayed
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk

from . import continua, peers, replicates, shapes, sketches, tables

PEERS = {
    "silhouette": peers.silhouette_sweep,
    "mixture": peers.mixture_bic,
    "hdbscan": peers.hdbscan,
}
GENERATED = {
    family.__name__: family
    for family in (
        *(shapes.shapes, shapes.blobs, shapes.units, shapes.embeddings, shapes.single),
        *(tables.groups, tables.clouds, continua.continua),
        *(replicates.replicates, sketches.figures, sketches.strokes),
    )
}


def suite(folder: Path) -> Iterator[shapes.Case]:
    for data in sorted(folder.glob("*/*.data.gz")):
        name = data.name.split(".")[0]
        labellings = [np.loadtxt(path, int) for path in data.parent.glob(f"{name}.labels*.gz")]
        yield f"{data.parent.name}/{name}", np.loadtxt(data, ndmin=2), labellings


def real_tables(folder: Path) -> Iterator[shapes.Case]:
    for path in sorted(folder.glob("*/*.csv.gz")):
        frame = pd.read_csv(path)
        classes = frame.filter(regex="^truth")
        name = f"{path.parent.name}/{path.name.split('.')[0]}"
        yield name, frame.drop(columns=classes.columns), list(classes.to_numpy().T)


def draws(folder: Path) -> Iterator[shapes.Case]:
    """The subsets of each table's rows that the folder lists, if it lists any."""
    listing = folder / "draws.json.gz"
    subsets = json.loads(gzip.decompress(listing.read_bytes())) if listing.exists() else {}
    for name, frame, labellings in real_tables(folder):
        for draw, rows in enumerate(subsets.get(name, [])):
            known = [pd.factorize(labels[rows])[0] + 1 for labels in labellings]
            yield f"{name}#{draw}", frame.iloc[rows], [each for each in known if each.max() > 1]


def components(folder: Path) -> Iterator[shapes.Case]:
    """The tables of over 50 columns of numbers, as their first 30 principal components."""
    for name, frame, labellings in real_tables(folder):
        if frame.select_dtypes("number").shape[1] == frame.shape[1] > 50:
            yield (
                name,
                PCA(min(30, len(frame) - 2), random_state=0).fit_transform(frame),
                labellings,
            )


def thesis() -> Iterator[shapes.Case]:
    """The data of each row of the thesis's tables."""
    for row, name in pk.datasets.published()["dataset"].items():
        points, labels = pk.datasets.thesis(name)
        yield f"row {row}", points, [labels + 1]


def bundled() -> Iterator[shapes.Case]:
    for name in ("iris", "wine", "breast_cancer", "digits"):
        frame, labels = getattr(pk.datasets, name)()
        yield name, frame.to_numpy(), [labels + 1]


def agreement(labels: np.ndarray, case: shapes.Case) -> dict:
    name, _, labellings = case
    true = sorted({int(labelling.max()) for labelling in labellings})
    k = max(1, len(set(labels.tolist()) - {-1}))
    ari = max(adjusted_rand_score(known[known > 0], labels[known > 0]) for known in labellings)
    return {"name": name, "true": true, "k": k, "exact": k in true, "ari": round(ari, 4)}


def judge(case: shapes.Case, method: str, metric: str, subsets: int) -> dict:
    data = case[1]
    if method in PEERS:
        return agreement(PEERS[method](peers.prepared(data)), case)
    find = partial(pk.find_k, metric=metric, progress=False, n_jobs=1)
    result = find(data)
    row = agreement(result.labels, case)
    offered = bool({result.k, *result.alternatives} & set(row["true"]))
    row |= {"alternatives": result.alternatives, "offered": offered, "clear": result.clear}
    best = agreement(result.labels_at(result.best_k), case)
    row |= {"best_exact": best["exact"], "best_ari": best["ari"]}
    row["share"] = result.table.score[result.best_k]
    if subsets:
        ks = [find(pd.DataFrame(data).sample(frac=0.95, random_state=i)).k for i in range(subsets)]
        row["steady"] = np.mean([abs(k - result.k) <= result.k // 10 for k in ks])
    return row


def report(family: str, rows: pd.DataFrame, verbose: bool) -> None:
    print(f"{family}: exact {rows.exact.sum()}/{len(rows)}, ARI {rows.ari.mean():.3f}", flush=True)
    if family in ("single", "continua"):
        split = (~rows.exact).groupby(rows.name.str.replace(r"[ -][\dx]+$", "", regex=True)).mean()
        print("  split:", ", ".join(f"{shape} {share:.1%}" for shape, share in split.items()))
    elif "clear" in rows:
        print(f"  at best_k: exact {rows.best_exact.sum()}, ARI {rows.best_ari.mean():.3f}")
        print(
            f"  one cloud {(rows.k == 1).sum()}, answer or alternative {rows.offered.sum()}, "
            f"alternatives a set {rows.alternatives.map(len).mean():.2f}, "
            f"clear {rows.clear.sum()} of which exact {rows.exact[rows.clear].sum()}"
        )
    if "steady" in rows:
        clear = rows.steady[rows.clear].mean()
        print(f"  same k on 95% of the rows {rows.steady.mean():.0%}, when clear {clear:.0%}")
    shown = rows if family == "bundled" else rows[~rows.exact & verbose]
    if len(shown):
        print(shown.filter(["name", "true", "k", "alternatives", "ari"]).to_string(index=False))


def report_calibration(rows: pd.DataFrame) -> None:
    """Set the share of the vote that `best_k` got against how often it was exact."""
    bands = rows.groupby(pd.cut(rows.share, [0, 0.3, 0.5, 0.7, 0.9, 1]), observed=True)
    table = bands.agg(sets=("share", "size"), share=("share", "mean"), exact=("best_exact", "mean"))
    print(table.round(2).to_string())


def arguments(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("families", nargs="*", metavar="FAMILY")
    parser.add_argument("--suite", type=Path, metavar="FOLDER")
    parser.add_argument("--tables", type=Path, metavar="FOLDER")
    parser.add_argument("--seeds", type=int, nargs="+", default=[101])
    return parser


def chosen_families(parser: argparse.ArgumentParser, given: argparse.Namespace) -> dict:
    families = {"thesis": thesis, "bundled": bundled}
    for name, read, folder in (
        ("suite", suite, given.suite),
        ("tables", real_tables, given.tables),
    ):
        if folder:
            if next(read(folder), None) is None:
                parser.error(f"{folder} holds no data")
            families[name] = partial(read, folder)
    if given.tables:
        families |= {read.__name__: partial(read, given.tables) for read in (draws, components)}
    for name, draw in GENERATED.items():
        families[name] = lambda draw=draw: (
            case for seed in given.seeds for case in draw(np.random.default_rng(seed))
        )
    if unknown := set(given.families) - set(families):
        parser.error(f"no family {', '.join(unknown)}; choose from {', '.join(families)}")
    return {name: families[name] for name in given.families or families}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--method", choices=["paretok", *PEERS], default="paretok")
    parser.add_argument("--subsets", type=int, default=0, help="reruns on 95%% of the rows")
    parser.add_argument("-v", "--verbose", action="store_true", help="list the misses")
    given = parser.parse_args()
    for name, family in chosen_families(parser, given).items():
        metric = "cosine" if name == "embeddings" else "auto"
        tasks = (delayed(judge)(case, given.method, metric, given.subsets) for case in family())
        report(name, pd.DataFrame(Parallel(-1)(tasks)), given.verbose)


if __name__ == "__main__":
    main()
