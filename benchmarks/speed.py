"""Time `find_k`, significance test included, beside its peers in one run on the same cores.

python -m benchmarks.speed [SECTION ...]

Sections: peers, thesis, start, growth, interfaces. `peers` and `start` need the `benchmarks`
dependency group.
"""

import io
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import paretok_widgets as pk
from tests import oracle

from . import peers, shapes

PEER_CASES = [  # rows, columns, peer, the speed-up aimed at
    (1_000, 2, peers.gap_statistic, 10),
    (10_000, 2, peers.gap_statistic, 10),
    (10_000, 10, peers.gap_statistic, 10),
    (10_000, 2, peers.silhouette_sweep, 10),
    (10_000, 10, peers.silhouette_sweep, 10),
    (100_000, 2, peers.hdbscan, 20),
    (1_000_000, 2, peers.fast_hdbscan, 2),
    (20_000, 384, peers.silhouette_sweep, 3),
]
PEAK_MEMORY = """
import re, numpy as np, paretok_widgets as pk
points = np.random.default_rng(0).normal(size=({}, 2)) + np.arange({})[:, None] % 5 * 8
pk.find_k(points).labels
print(int(re.search('VmHWM:(.*)kB', open('/proc/self/status').read())[1]) / 1024)
"""


def data(n: int, dim: int, clustered: bool = True) -> np.ndarray:
    rng = np.random.default_rng([n, dim])
    if not clustered:
        return rng.uniform(size=(n, dim))
    return rng.permutation(shapes.gaussians(rng, [n // 5] * 5, np.ones(5), 8, dim)[0])


def labels(points: np.ndarray, **options) -> np.ndarray:
    return pk.find_k(points, progress=False, **options).labels


def seconds(job: Callable[[], object], budget: float = 3) -> float:
    """The median of up to five runs, or one run of a job that takes longer than `budget`."""
    times: list[float] = []
    while len(times) < 5 and sum(times) < budget:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def compare(title: str, ours: float, theirs: float, aim: float) -> None:
    print(
        f"{title:58} {ours:6.2f} s {theirs:7.2f} s {theirs / ours:6.1f}× (aim {aim}×)", flush=True
    )


def python(code: str, **environment: str) -> str:
    command, environment = [sys.executable, "-c", code], os.environ | environment
    return subprocess.run(command, env=environment, check=True, capture_output=True).stdout.decode()


def against_peers() -> None:
    for peer in {case[2] for case in PEER_CASES}:
        peer(data(200, 2))  # warm up
    for n, dim, peer, aim in PEER_CASES:
        for kind in ("clustered", "structureless"):
            points = data(n, dim, kind == "clustered")
            times = (seconds(partial(job, points)) for job in (labels, peer))
            compare(f"{n:,} × {dim}, {kind}, {peer.__name__}", *times, aim)


def thesis() -> None:
    points = data(1_000, 2)
    ours = seconds(partial(labels, points, method="thesis", n_sim=1_000))
    theirs = seconds(partial(oracle.thesis, points, 8, 5, 1_000))
    compare("thesis, 1,000 × 2, 1,000 simulations, plain scipy", ours, theirs, 5)


def start() -> None:
    with tempfile.TemporaryDirectory() as folder:
        iris = Path(__file__).parents[1] / "examples" / "iris.csv"
        run = (
            f"from paretok_widgets.cli import main; main([r'{iris}', '--plot', r'{folder}/k.png'])"
        )
        times = (seconds(partial(python, code), 10) for code in (run, "import sklearn.cluster"))
        compare("paretok on iris, new process, import sklearn.cluster", *times, 0.5)

        points = (
            "import numpy as np; X = np.random.default_rng(0).normal(size=(1000, 2)); X[::2] += 9"
        )
        first = (
            f"{points}; import paretok_widgets as pk; pk.find_k(X).labels",
            f"{points}; import fast_hdbscan; fast_hdbscan.HDBSCAN().fit(X)",
        )
        times = (seconds(partial(python, code, NUMBA_CACHE_DIR=folder), 0.001) for code in first)
        compare("first run, nothing compiled, fast_hdbscan", *times, 3)


def growth() -> None:
    for n in (1_000, 10_000, 100_000, 1_000_000):
        times = [seconds(partial(labels, data(n, dim))) for dim in (2, 10)]
        memory = float(python(PEAK_MEMORY.format(n, n)))
        print(f"{n:>9,} rows: {times[0]:.2f} s in 2-D ({memory:.0f} MB), {times[1]:.2f} s in 10-D")


def interfaces() -> None:
    for n in (1_000, 1_000_000):
        with tempfile.TemporaryDirectory() as folder:
            for name, job in interface_jobs(data(n, 2), Path(folder)).items():
                print(f"{n:>9,} rows, {name:28} {seconds(job):6.3f} s", flush=True)


def interface_jobs(points: np.ndarray, folder: Path) -> dict[str, Callable[[], object]]:
    path, model = folder / "points.csv", pk.ParetoK().fit(points)
    pd.DataFrame(points, columns=["x", "y"]).to_csv(path, index=False)
    command = f"from paretok_widgets.cli import main; main([r'{path}', {{}}])"
    return {
        "find_k": partial(labels, points),
        "ParetoK.fit": lambda: pk.ParetoK().fit(points),
        "ParetoK.predict": partial(model.predict, points),
        "Result.plot, saved": lambda: model.result_.plot().savefig(io.BytesIO()),
        "read_table": partial(pk.read_table, path),
        "(pandas.read_csv)": partial(pd.read_csv, path),
        "paretok --json": partial(python, command.format("'--json'")),
        "paretok --json --labels": partial(
            python, command.format(f"'--json', '--labels', r'{folder}/out.csv'")
        ),
        "Explorer, until its result": lambda: pk.Explorer(points).wait(),
    }


SECTIONS = {"peers": against_peers} | {f.__name__: f for f in (thesis, start, growth, interfaces)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"No section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}.")
    for method in ("auto", "thesis"):
        labels(data(200, 2), method=method)  # warm up
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
