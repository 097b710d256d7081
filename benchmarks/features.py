"""Every feature as a job to time, through each interface that offers it."""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

import paretok_widgets as pk
from paretok_widgets.cli import main
from paretok_widgets.tables import write_labels

from .timing import Job

ROLES = {"id": "name", "churn": "outcome", "kind": "outcome"}
RERUNS = 2  # of the 20 that are made by default, which all cost the same
MOST_XLSX_CELLS = 500_000  # larger sheets take as long a cell, and would fill the whole run
MOST_GRAPH_ROWS = 10_000  # the exact tree of many more would too
MOST_ROWS_CHECKED = 1_000  # in full, by an interface that has no way to ask for fewer reruns

Jobs = dict[str, Job]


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


def with_roles(frame: pd.DataFrame) -> pd.DataFrame:
    """Add the columns of `ROLES`, which have no say in the clusters."""
    rng = np.random.default_rng(0)
    return frame.assign(
        id=[f"row {i}" for i in range(len(frame))],
        churn=rng.choice(["yes", "no"], len(frame)),
        kind=rng.choice(["a", "b", "c"], len(frame)),
    )


def saved(figure: Figure) -> None:
    figure.savefig(io.BytesIO())


def function_jobs(plain: pd.DataFrame, folder: Path) -> Jobs:
    """Each job starts from a result that has worked nothing out yet."""
    frame = with_roles(plain)
    path = folder / "in.csv"
    frame.to_csv(path, index=False)
    search = partial(pk.find_k, frame, roles=ROLES, progress=False)
    result = search()
    result.save(folder / "in.paretok")
    model = pk.load(folder / "in.paretok")
    fresh = partial(replace, result)
    export = partial(write_labels, result.data, result.labels)
    jobs: Jobs = {
        "find_k": partial(pk.find_k, plain, progress=False),
        "find_k, roles and weights": partial(search, weights={plain.columns[-1]: 2}),
        "verdict and notes": lambda: str(fresh()),
        "roles": lambda: fresh().roles,
        "table and candidates": lambda: (fresh().table, fresh().candidates),
        "why": lambda: fresh().why(),
        "at": lambda: fresh().at(2).labels,
        "split": lambda: fresh().split(0, 2, progress=False).labels,
        "merge": lambda: fresh().merge([0, 1]).labels,
        "names": lambda: fresh().names,
        "rename": lambda: fresh().rename({0: "Loyal"}).names,
        "describe": lambda: fresh().describe(),
        "profile": lambda: fresh().profile(),
        "outcomes": lambda: fresh().outcomes(),
        "compare": lambda: fresh().compare("kind").verdict,
        f"stability, {RERUNS} reruns": lambda: fresh().stability(RERUNS, progress=False),
        "segmentations, likewise": lambda: fresh().segmentations(None, RERUNS, progress=False),
        "plot": lambda: saved(fresh().plot()),
        "plot_columns": lambda: saved(fresh().plot_columns()),
        "plot_silhouettes": lambda: saved(fresh().plot_silhouettes()),
        "plot_dendrogram": lambda: saved(fresh().plot_dendrogram()),
        "plot_evidence": lambda: saved(fresh().plot_evidence()),
        "plot_why": lambda: saved(fresh().plot_why()),
        "report, without stability": lambda: fresh().report(folder / "out.html", stability=False),
        "labelled": lambda: fresh().labelled(),
        "save and load": lambda: (fresh().save(folder / "m"), pk.load(folder / "m")),
        "predict": lambda: fresh().predict(frame),
        "novel": lambda: fresh().novel(frame),
        "Model.apply": partial(model.apply, frame),
        "moves": lambda: fresh().moves(frame, key="id"),
        "read_table": partial(pk.read_table, path),
        "(pandas.read_csv)": partial(pd.read_csv, path),
        "export to csv": partial(export, folder / "out.csv"),
        "export to parquet": partial(export, folder / "out.parquet"),
    }
    if len(frame) <= MOST_GRAPH_ROWS:
        jobs["graph"] = lambda: fresh().graph
    if frame.size <= MOST_XLSX_CELLS:
        jobs["export to xlsx"] = partial(export, folder / "out.xlsx")
    return jobs


def estimator_jobs(plain: pd.DataFrame, folder: Path) -> Jobs:
    values = plain.to_numpy()
    fitted = pk.ParetoK().fit(values)
    return {
        "fit": partial(pk.ParetoK().fit, values),
        "predict": partial(fitted.predict, values),
    }


def command_jobs(plain: pd.DataFrame, folder: Path) -> Jobs:
    """The command runs in this process, so without its start-up. All but `apply` search first."""

    def paretok(*arguments: object) -> None:
        with redirect_stdout(io.StringIO()):
            if main([*map(str, arguments)]):
                raise RuntimeError(f"paretok failed on {arguments}")

    path = folder / "in.csv"
    model = folder / "in.paretok"
    with_roles(plain).to_csv(path, index=False)
    roles = [f"--role={column}={role}" for column, role in ROLES.items()]
    analyse = partial(paretok, path, *roles)
    quiet = partial(analyse, "--json")
    jobs: Jobs = {
        "--json --role": quiet,
        "text and picture": partial(analyse, "--plot", folder / "out.png"),
        "--split --merge --name": partial(quiet, "--split=0=2", "--merge=0,1", "--name=0=Loyal"),
        "--moves": partial(quiet, "--moves", path, "--key=id"),
        "--labels --save": partial(quiet, "--labels", folder / "out.csv", "--save", model),
        "apply --labels": partial(paretok, "apply", model, path, "--labels", folder / "new.csv"),
    }
    if len(plain) <= MOST_ROWS_CHECKED:
        jobs["--choices"] = partial(quiet, "--choices")
        jobs["--report"] = partial(quiet, "--report", folder / "out.html")
    return jobs


def widget_jobs(plain: pd.DataFrame, folder: Path) -> Jobs:
    """One visit to the Explorer, in this order. Each job lasts until Python has drawn it."""
    frame = with_roles(plain)
    explorer = pk.Explorer(frame, roles=ROLES).wait()
    pages = explorer.tabs.pages
    editor = pages["Clusters"].editor
    content = memoryview(frame.to_csv(index=False).encode())
    upload = {"name": "new.csv", "type": "", "size": len(content), "last_modified": 0}

    def doing(action: Callable[..., object], *arguments: object, **keywords: object) -> Job:
        return lambda: (action(*arguments, **keywords), explorer.wait())

    def tab(title: str) -> Job:
        return doing(setattr, explorer.tabs.buttons, "value", title)

    def picture(name: str) -> Job:
        return doing(setattr, pages["Pictures"].chooser, "value", name)

    jobs: Jobs = {
        "Explorer, until its result": lambda: pk.Explorer(frame, roles=ROLES).wait().close(),
        "a new weight": doing(explorer.configure, weights={plain.columns[-1]: 2}),
        "another k": doing(setattr, explorer, "k", 5),
        "rename": doing(editor.rename, 0, "Loyal"),
        "merge": doing(editor.merge.click),
        "undo": doing(explorer.undo),
        "split": doing(editor.split.click),
        "Pictures: columns": tab("Pictures"),
        "Pictures: silhouettes": picture("Silhouettes"),
        "Pictures: dendrogram": picture("Dendrogram"),
        **{title: tab(title) for title in ("Your labels", "Why this k", "Download", "Show code")},
        "New rows": tab("New rows"),
        "New rows: an upload": doing(
            pages["New rows"].upload.button.set_state, {"value": [upload | {"content": content}]}
        ),
        "New rows: moves": doing(setattr, pages["New rows"].key, "value", "id"),
        "Stability": tab("Stability"),
    }
    if len(plain) <= MOST_ROWS_CHECKED:
        jobs["Stability: the check"] = doing(pages["Stability"].button.click)
        jobs["Stability: several k"] = doing(pages["Stability"].choices.button.click)
    jobs["close"] = explorer.close
    jobs["Walkthrough, every page"] = partial(walk, plain)
    return jobs


def walk(frame: pd.DataFrame) -> None:
    walkthrough = pk.Walkthrough(frame, method="auto").wait()
    for stage, steps in enumerate(walkthrough.stages, start=1):
        walkthrough.stage = stage
        for step in range(1, len(steps) + 1):
            walkthrough.step = step
    walkthrough.close()
