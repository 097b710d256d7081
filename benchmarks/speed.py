"""Time `find_k`, test and vote included, beside its peers in one run on the same cores.

python -m benchmarks.speed [--tables FOLDER] [--against CHECKOUT] [SECTION ...]

Sections: tables, planted, growth, thesis, start. `planted` needs the `benchmarks` dependency group.
--tables is as for `benchmarks.accuracy`. --against is another version, for `start` to compare with.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from tests import oracle

from . import documents, peers, shapes
from .accuracy import real_tables
from .timing import seconds

ROOT = Path(__file__).parents[1]
PEAK_MEMORY = """
import re
from benchmarks.speed import *
labels({}[0])
print(int(re.search('VmHWM:(.*)kB', open('/proc/self/status').read())[1]) / 1024)
"""


def clouds(n: int, dim: int) -> shapes.Labelled:
    """Five normal clouds."""
    rng = np.random.default_rng([n, dim])
    points, truth = shapes.gaussians(rng, [n // 5] * 5, np.ones(5), 8, dim)
    order = rng.permutation(len(points))
    return points[order], truth[order]


def with_rare_group(n: int, dim: int) -> shapes.Labelled:
    """The same, with 200 rows moved to a far place."""
    points, truth = clouds(n, dim)
    points[:200], truth[:200] = np.random.default_rng(0).normal(70, 1, (200, dim)), 6
    return points, truth


def embeddings(n: int, dim: int) -> shapes.Labelled:
    """Unit vectors around 40 topics."""
    rng = np.random.default_rng([n, dim])
    truth = rng.integers(40, size=n)
    points = 1.5 * rng.standard_normal((n, dim), np.float32)
    points += rng.standard_normal((40, dim), np.float32)[truth]
    return points / np.linalg.norm(points, axis=1, keepdims=True), truth


def tfidf(n: int, dim: int) -> shapes.Labelled:
    """Sparse documents on 20 topics."""
    return documents.tfidf(n, dim, seed=n + dim)


PLANTED = [
    (clouds, 1_000, 2, peers.gap_statistic),
    (clouds, 10_000, 2, peers.gap_statistic),
    (clouds, 10_000, 10, peers.gap_statistic),
    (with_rare_group, 1_000_000, 2, peers.fast_hdbscan),
    (embeddings, 100_000, 384, peers.evoc),
    (tfidf, 20_000, 10_000, peers.reduced_sweep),
]
GROWTH = [  # one side grows tenfold at each step
    [(1_000, 2), (10_000, 2), (100_000, 2), (1_000_000, 2)],
    [(1_000, 20), (10_000, 20), (100_000, 20)],
    [(2_000, 5), (2_000, 50), (2_000, 500), (2_000, 5_000)],
]


def labels(data, **options) -> np.ndarray:
    return pk.find_k(data, progress=False, **options).labels


def timed(method: Callable, data) -> tuple[float, np.ndarray]:
    found = []
    return seconds(lambda: found.append(method(data)), budget=1), found[0]


def python(code: str) -> str:
    return subprocess.check_output([sys.executable, "-c", code], text=True)


def megabytes(draw: Callable, n: int, dim: int) -> float:
    """The peak of a new process that draws the data and clusters it."""
    return float(python(PEAK_MEMORY.format(f"{draw.__name__}({n}, {dim})")))


def tables(folder: Path) -> None:
    methods = {
        "find_k": labels,
        "silhouette": lambda frame: peers.silhouette_sweep(peers.prepared(frame)),
        "gap": lambda frame: peers.gap_statistic(peers.prepared(frame)),
    }
    times = pd.DataFrame(
        {
            name: {key: timed(each, frame)[0] for key, each in methods.items()}
            for name, frame, _ in real_tables(folder)
        }
    ).T
    ratios = times.drop(columns="find_k").div(times.find_k, axis=0).add_suffix(" / find_k")
    both = times.join(ratios)
    print(pd.concat([both, both.agg(["median", "min", "max"])]).round(2).to_string(), flush=True)


def planted() -> None:
    for draw, n, dim, peer in PLANTED:
        data, truth = draw(n, dim)
        peer(data[:1_000])  # warm up
        (ours, our_labels), (theirs, their_labels) = timed(labels, data), timed(peer, data)
        print(
            f"{n:,} × {dim:,} {draw.__name__}: {ours:.2f} s ({quality(our_labels, truth)}),",
            f"{peer.__name__} {theirs:.2f} s ({quality(their_labels, truth)}):",
            f"{theirs / ours:.1f}×, {megabytes(draw, n, dim):.0f} MB",
            flush=True,
        )


def quality(found: np.ndarray, truth: np.ndarray) -> str:
    return f"k = {found.max() + 1}, ARI {adjusted_rand_score(truth, found):.2f}"


def growth() -> None:
    for series in GROWTH:
        for n, dim in series:
            time, memory = timed(labels, clouds(n, dim)[0])[0], megabytes(clouds, n, dim)
            print(f"{n:>9,} × {dim:<5,} {time:5.2f} s {memory:5.0f} MB", flush=True)


def thesis() -> None:
    points, _ = clouds(1_000, 2)
    ours = seconds(partial(labels, points, method="thesis", n_sim=100), 1)
    theirs = seconds(partial(oracle.thesis, points, 8, 5, 100))
    print(f"thesis method, 1,000 × 2: {ours:.2f} s; in plain scipy {theirs:.1f} s")


def start(other: Path | None) -> None:
    """Time the first `paretok FILE` on a machine, in turns with that of any `other` checkout."""
    checkouts = [ROOT, other] if other else [ROOT]
    times = pd.DataFrame([{each: first_run(each) for each in checkouts} for _ in range(3)])
    print("First run, with nothing compiled, in seconds:", times.round(1).to_string(), sep="\n")
    if other:
        print(f"median ratio {(times[other] / times[ROOT]).median():.2f}×")


def first_run(checkout: Path) -> float:
    with tempfile.TemporaryDirectory() as folder:
        table = shutil.copy(ROOT / "examples" / "iris.csv", folder)
        environment = os.environ | {"NUMBA_CACHE_DIR": folder, "PYTHONPATH": str(checkout)}
        command = [sys.executable, "-m", "paretok_widgets", table]
        run = partial(subprocess.run, env=environment, cwd=folder, check=True, capture_output=True)
        return seconds(partial(run, command))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION")
    parser.add_argument("--tables", type=Path, metavar="FOLDER")
    parser.add_argument("--against", type=Path, metavar="CHECKOUT")
    given = parser.parse_args()
    sections = {"tables": partial(tables, given.tables)} if given.tables else {}
    sections |= {each.__name__: each for each in (planted, growth, thesis)}
    sections["start"] = partial(start, given.against and given.against.resolve())
    if unknown := set(given.sections) - set(sections):
        parser.error(f"no section {', '.join(unknown)}; choose from {', '.join(sections)}")
    for method, dim in (("auto", 2), ("auto", 20), ("thesis", 2)):
        labels(clouds(200, dim)[0], method=method)  # warm up
    for section in given.sections or sections:
        sections[section]()


if __name__ == "__main__":
    main()
