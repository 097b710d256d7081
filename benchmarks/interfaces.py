"""Time everything that follows `find_k`, on small and large tables.

python -m benchmarks.interfaces [SECTION ...]

Sections: jobs, growth, million, hands.
"""

import io
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import paretok_widgets as pk
from paretok_widgets.tables import write_labels
from paretok_widgets.widgets.worker import Job as Work
from paretok_widgets.widgets.worker import Worker

from .timing import Job, seconds

TABLES = [(150, 4, 0), (5_000, 12, 7), (200_000, 10, 0), (2_000, 2_000, 0)]
GROWTH = {
    "rows": [(10_000, 5, 0), (100_000, 5, 0)],
    "columns": [(1_000, 50, 0), (1_000, 500, 0)],
}
MOST_XLSX_CELLS = 500_000  # larger sheets take as long a cell, and would fill the whole run
RERUNS = 2  # of the 20 that `stability` makes by default, which all cost the same
IRIS = Path(__file__).parents[1] / "examples" / "iris.csv"


def table(n: int, width: int, categorical: int) -> pd.DataFrame:
    """Four groups of unequal size. Each prefers one level in every column of categories."""
    rng = np.random.default_rng([n, width])
    groups = rng.choice(4, n, p=[0.4, 0.3, 0.2, 0.1])
    values = rng.normal(50, 3, (4, width))[groups] + rng.normal(size=(n, width))
    frame = pd.DataFrame(values.round(3)).add_prefix("v")
    for name in frame.columns[:categorical]:
        levels = np.where(rng.random(n) < 0.8, groups, rng.integers(5, size=n))
        frame[name] = np.array(["north", "south", "east", "west", "abroad"])[levels]
    return frame


def paretok(*arguments: object) -> None:
    command = [sys.executable, "-m", "paretok_widgets", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


def jobs_on(frame: pd.DataFrame, result: pk.Result, folder: Path) -> dict[str, Job]:
    """Each job starts from a result that has worked nothing out yet."""
    path, model = folder / "in.csv", folder / "in.paretok"
    frame.to_csv(path, index=False)
    result.save(model)
    fresh, export = partial(replace, result), partial(write_labels, result.data, result.labels)
    jobs: dict[str, Job] = {
        f"stability, {RERUNS} reruns": lambda: fresh().stability(RERUNS, progress=False),
        "describe": lambda: fresh().describe(),
        "profile": lambda: fresh().profile(),
        "labelled": lambda: fresh().labelled(),
        "plot, saved": lambda: fresh().plot().savefig(io.BytesIO()),
        "report, without stability": lambda: fresh().report(folder / "out.html", stability=False),
        "predict": lambda: fresh().predict(frame),
        "novel": lambda: fresh().novel(frame),
        "read_table": lambda: pk.read_table(path),
        "(pandas.read_csv)": lambda: pd.read_csv(path),
        "export to csv": lambda: export(folder / "out.csv"),
        "export to parquet": lambda: export(folder / "out.parquet"),
        "export to xlsx": lambda: export(folder / "out.xlsx"),
        "paretok apply --labels": lambda: paretok(
            "apply", model, path, "--labels", folder / "a.csv"
        ),
        "Explorer, until its result": lambda: pk.Explorer(frame).wait().close(),
    }
    if frame.size > MOST_XLSX_CELLS:
        del jobs["export to xlsx"]
    return jobs


def time_jobs(shape: tuple[int, int, int]) -> pd.Series:
    frame, results = table(*shape), []
    times = {"find_k": seconds(lambda: results.append(pk.find_k(frame, progress=False)))}
    with tempfile.TemporaryDirectory() as folder:
        jobs = jobs_on(frame, results[0], Path(folder))
        times |= {name: seconds(job) for name, job in jobs.items()}
    return pd.Series(times, name="{:,} × {:,}".format(*shape))


def show(title: str, columns: list[pd.Series], digits: int) -> None:
    frame = pd.concat(columns, axis=1).rename_axis(columns=title)
    print(frame.to_string(float_format=f"%.{digits}f", na_rep="–"), end="\n\n", flush=True)


def jobs() -> None:
    show("Seconds", [time_jobs(shape) for shape in TABLES], digits=2)


def growth() -> None:
    """Ten times the rows or the columns should cost at most 13 times the time."""
    ratios = []
    for name, shapes in GROWTH.items():
        small, large = map(time_jobs, shapes)
        ratios.append((large / small).dropna().rename(f"{small.name}, 10× the {name}"))
    show("Times as long", ratios, digits=1)


def million() -> None:
    frame, model = table(1_000_000, 2, 0), pk.ParetoK()
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(path := f"{folder}/in.csv", index=False)
        jobs: dict[str, Job] = {
            "ParetoK.fit": partial(model.fit, frame),
            "ParetoK.predict": partial(model.predict, frame),
            "plot, saved": lambda: model.result_.plot().savefig(io.BytesIO()),
            "read_table": partial(pk.read_table, path),
            "(pandas.read_csv)": partial(pd.read_csv, path),
            "paretok --json --labels": partial(paretok, path, "--json", "--labels", f"{path}.csv"),
            "Explorer, until its result": lambda: pk.Explorer(frame).wait().close(),
        }
        times = {name: seconds(job) for name, job in jobs.items()}
    show("Seconds", [pd.Series(times, name="1,000,000 × 2")], digits=2)


def hands() -> None:
    """What someone waits for with a hand on the keyboard or the mouse."""
    with tempfile.TemporaryDirectory() as folder:
        times = {
            "paretok --help": seconds(partial(paretok, "--help")),
            "paretok iris.csv --json": seconds(partial(paretok, IRIS, "--json")),
            "paretok iris.csv": seconds(partial(paretok, IRIS, "--plot", f"{folder}/k.png")),
        }
    for n in (150, 2_900):
        sandbox = pk.Sandbox(table(n, 2, 0)).wait()
        times[f"Sandbox stroke, {n:,} points"] = seconds(partial(stroke, sandbox), 1)
    explorer = pk.Explorer(table(*TABLES[3])).wait()
    stability = explorer.tabs.pages["Stability"]
    times["Cancel of a search, 2,000 × 2,000"] = cancelling(
        explorer.configure, explorer.state.worker
    )
    times["Cancel of a stability check of it"] = cancelling(stability.check, stability.worker)
    show("Seconds", [pd.Series(times, name="")], digits=2)


def stroke(sandbox: pk.Sandbox) -> None:
    """From the pointer's release, with ten more points, until the new result is drawn."""
    sandbox.points = np.vstack([sandbox.points, sandbox.points[-10:] + 0.01])
    sandbox.wait()


def cancelling(start: Job, worker: Worker) -> float:
    """The longest wait, in a few tries, from Cancel until the thread is free for another job."""
    waits = []
    for delay in (0.1, 0.4, 0.9):
        start()
        time.sleep(delay)
        began = time.perf_counter()
        worker.cancel()
        worker.start(Work(lambda _: None, lambda _: None))
        worker.wait()
        waits.append(time.perf_counter() - began)
    return max(waits)


SECTIONS = {section.__name__: section for section in (jobs, growth, million, hands)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"No section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}.")
    time_jobs((150, 12, 0))  # warm up
    for section in sys.argv[1:] or SECTIONS:
        SECTIONS[section]()
