"""Time every feature through each interface, on small and large tables.

python -m benchmarks.interfaces [--cpu] [SECTION ...]

Sections: function, estimator, command, widget, report, growth, million, hands.
--cpu counts the processor time of all threads and finished subprocesses, for a busy machine.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

import numpy as np
import pandas as pd

import paretok_widgets as pk
from paretok_widgets.widgets.worker import Job as Work
from paretok_widgets.widgets.worker import Worker

from . import timing
from .features import Jobs, command_jobs, estimator_jobs, function_jobs, saved, table, widget_jobs
from .timing import Job

Shape = tuple[int, int, int]  # rows, columns, and how many of those are categories
Interface = Callable[[pd.DataFrame, Path], Jobs]

SMALL = (150, 4, 0)
MIXED = (7_000, 12, 7)
TALL = (100_000, 10, 0)
WIDE = (1_000, 1_000, 0)
GROWTH = {"rows": ((10_000, 10, 0), TALL), "columns": ((1_000, 100, 0), WIDE)}
IRIS = Path(__file__).parents[1] / "examples" / "iris.csv"
ON_CPU = "--cpu" in sys.argv
UNIT = "CPU seconds" if ON_CPU else "Seconds"


def cpu_time() -> float:
    spent = os.times()
    return time.process_time() + spent.children_user + spent.children_system


clock = cpu_time if ON_CPU else time.perf_counter
seconds = partial(timing.seconds, clock=clock)


def paretok(*arguments: object) -> None:
    command = [sys.executable, "-m", "paretok_widgets", *map(str, arguments)]
    subprocess.run(command, check=True, capture_output=True)


@cache
def time_jobs(interface: Interface, shape: Shape) -> pd.Series:
    """Run each job once, as a second click on a widget would find its work done."""
    with tempfile.TemporaryDirectory() as folder:
        jobs = interface(table(*shape), Path(folder))
        times = {name: timing.once(job, clock) for name, job in jobs.items()}
    return pd.Series(times, name="{:,} × {:,}".format(*shape))


def show(title: str, columns: list[pd.Series], digits: int = 2) -> None:
    frame = pd.concat(columns, axis=1).rename_axis(columns=title)
    print(frame.to_string(float_format=f"%.{digits}f", na_rep="–"), end="\n\n", flush=True)


def compare(title: str, interface: Interface, shapes: Sequence[Shape]) -> None:
    show(f"{title}, {UNIT}", [time_jobs(interface, shape) for shape in shapes])


def report() -> None:
    """The report, with its stability check, should cost at most three searches."""
    frame = table(*MIXED)
    search = partial(pk.find_k, frame, progress=False)
    result = search()
    with tempfile.TemporaryDirectory() as folder:
        write = partial(pk.Result.report, path=f"{folder}/out.html", progress=False)
        times = {
            "find_k": seconds(search),
            "report": seconds(lambda: write(replace(result))),
            "report, without stability": seconds(lambda: write(replace(result), stability=False)),
        }
    spent = pd.Series(times, name=UNIT)
    show("7,000 mixed rows", [spent, (spent / spent["find_k"]).rename("Searches")])


def growth() -> None:
    """Ten times the rows or the columns should cost at most 13 times the time."""
    ratios = []
    for name, shapes in GROWTH.items():
        small, large = (time_jobs(function_jobs, shape) for shape in shapes)
        ratios.append((large / small).dropna().rename(f"{small.name}, 10× the {name}"))
    show("Times as long", ratios, digits=1)


def million() -> None:
    frame = table(1_000_000, 2, 0)
    model = pk.ParetoK()
    with tempfile.TemporaryDirectory() as folder:
        path = f"{folder}/in.csv"
        frame.to_csv(path, index=False)
        jobs: Jobs = {
            "ParetoK.fit": partial(model.fit, frame),
            "ParetoK.predict": partial(model.predict, frame),
            "names": lambda: replace(model.result_).names,
            "describe": lambda: replace(model.result_).describe(),
            "plot": lambda: saved(replace(model.result_).plot()),
            "read_table": partial(pk.read_table, path),
            "(pandas.read_csv)": partial(pd.read_csv, path),
            "paretok --json --labels": partial(paretok, path, "--json", "--labels", f"{path}.csv"),
            "Explorer, until its result": lambda: pk.Explorer(frame).wait().close(),
        }
        times = {name: seconds(job) for name, job in jobs.items()}
    show(UNIT, [pd.Series(times, name="1,000,000 × 2")])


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
    explorer = pk.Explorer(table(*WIDE)).wait()
    stability = explorer.tabs.pages["Stability"]
    times["Cancel of a search, 1,000 × 1,000"] = cancelling(
        explorer.configure, explorer.state.worker
    )
    times["Cancel of a stability check of it"] = cancelling(stability.check, stability.worker)
    show(UNIT, [pd.Series(times, name="")])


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
        began = clock()
        worker.cancel()
        worker.start(Work(lambda _: None, lambda _: None))
        worker.wait()
        waits.append(clock() - began)
    return max(waits)


SECTIONS: dict[str, Job] = {
    "function": partial(compare, "Function", function_jobs, [SMALL, MIXED, TALL, WIDE]),
    "estimator": partial(compare, "Estimator", estimator_jobs, [SMALL, TALL]),
    "command": partial(compare, "Command", command_jobs, [SMALL, TALL]),
    "widget": partial(compare, "Widget", widget_jobs, [SMALL, TALL]),
    **{section.__name__: section for section in (report, growth, million, hands)},
}

if __name__ == "__main__":
    chosen = [word for word in sys.argv[1:] if word != "--cpu"]
    if unknown := set(chosen) - set(SECTIONS):
        sys.exit(f"No section {', '.join(unknown)}; choose from {', '.join(SECTIONS)}.")
    time_jobs(function_jobs, (150, 6, 1))  # warm up
    for section in chosen or SECTIONS:
        SECTIONS[section]()
