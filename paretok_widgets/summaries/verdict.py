"""The answer in plain words."""

from collections.abc import Sequence

import numpy as np

from ..methods.auto import tuning
from ..methods.auto.steps import AutoRun
from ..methods.run import Run
from ..options import Options
from ..tables import Table

_MOST_NAMES = 12


def sentence(run: Run, sizes: np.ndarray) -> str:
    """State what was found, in what sizes, and how strong the evidence for it is."""
    least = "At least " * run.at_edge
    edge = "; that is the edge of the range searched, so raise k_max" * run.at_edge
    if not isinstance(run, AutoRun):
        if run.k == 1:
            return "No cluster structure (k = 1): all rows are equal."
        return (
            f"{least}{run.k} clusters by the thesis method: this cut lies "
            f"{run.scores[run.k - 2]:,.1f} standard deviations from the same cut of uniform "
            f"data{edge}."
        )
    if run.k == 1:
        return _one_cloud(run)
    kind = "separated clusters" if run.separated else "overlapping groups"
    others = [str(k) for k in run.alternatives]
    also = f"; {_listed(others, 'or')} would also fit" if others else ""
    evidence = f"on {'clear' if run.clear else 'weak'} evidence (p = {run.p_value:.2g})"
    return f"{least}{run.k} {kind} of {_sizes(sizes)} rows, {evidence}{also}{edge}."


def _one_cloud(run: AutoRun) -> str:
    if len(run.partitions) == 1:
        return "No cluster structure (k = 1): all rows are equal."
    if len(run.rows) < tuning.FEW:
        return (
            f"Too few rows to tell (k = 1): {len(run.rows)} rows show only very plain "
            f"clusters, and these show none (p = {run.p_value:.2g})."
        )
    return (
        "No cluster structure (k = 1): the rows form one cloud, and split no better than "
        f"simulated clouds of the same shape (p = {run.p_value:.2g})."
    )


def _sizes(sizes: np.ndarray) -> str:
    if len(sizes) > _MOST_NAMES // 2:
        return " to ".join(f"{size:,}" for size in np.unique([sizes.min(), sizes.max()]))
    return _listed([f"{size:,}" for size in sizes])


def notes(data: Table, options: Options, run: Run, outliers: int) -> tuple[str, ...]:
    """Say what was used, what was left out, what was done to it and what was capped."""
    used = len(data.values)
    size = f"{counted(used, 'row')} and {counted(len(data.columns), 'column')}"
    lines = [f"Used {size}: {_listed(data.columns)}."]
    if data.left_out:
        lines.append(f"Left out {_listed([f'{name} ({why})' for name, why in data.left_out])}.")
    if used < data.n_rows:
        rows = counted(data.n_rows - used, "row")
        lines.append(f"Left out {rows} for missing values: half or more of those used.")
    if n_filled := int(data.filled.sum()):
        rows = counted(int(data.filled.any(axis=1).sum()), "row")
        lines.append(f"Filled {counted(n_filled, 'missing cell')} in {rows} from the nearest rows.")
    lines += _metric_notes(data)
    if outliers:
        lines.append(f"Flagged {counted(outliers, 'outlier')}.")
    if (options.k_max or 0) > len(run.partitions):
        lines.append(f"k_max was capped at {len(run.partitions)}, the most this data can give.")
    if (options.n_neighbors or 0) > run.neighbours.shape[1]:
        lines.append(f"n_neighbors was capped at {run.neighbours.shape[1]}, all the other points.")
    lines += data.notes
    if categorical := [name for name, each in zip(data.columns, data.levels, strict=True) if each]:
        lines.append(f"Counted {_listed(categorical)} as categories.")
    if isinstance(run, AutoRun):
        lines += [*preparation_notes(data, run), *sampling_notes(data, run)]
    return tuple(lines)


def _metric_notes(data: Table) -> list[str]:
    """Say how the table was read, if not as plain measurements, and how to overrule a guess."""
    geometry = data.geometry
    if geometry.metric == "precomputed":
        axes = counted(data.coordinates.shape[1], "coordinate")
        lines = [f"Took the table as distances between its rows, and turned them into {axes}."]
    elif geometry.place:
        pair = _listed([data.features[i] for i in geometry.place])
        beside = ", counted as two columns beside the others" * (len(data.columns) > 2)
        lines = [f"Took {pair} as degrees of latitude and longitude: places on the globe{beside}."]
    elif geometry.metric == "euclidean":
        return []
    else:
        return [f"Compared the rows by their {geometry.metric}."]
    if data.choice.metric == "auto":
        lines.append("If they are plain measurements, set the metric to euclidean.")
    return lines


def preparation_notes(data: Table, run: AutoRun) -> list[str]:
    """Say what the default method did to the columns."""
    done, features = run.space, data.geometry.names(data.features)
    varying = np.flatnonzero(np.ptp(data.coordinates[run.rows], axis=0))
    treatments = {
        "Gave no weight to {}: codes or flags unrelated to the other columns.": np.setdiff1d(
            varying, done.columns
        ),
        "Gave less weight to {}: unrelated to the other columns.": done.columns[done.weights < 1],
        "Took logs of {} (skewed).": done.columns[~np.isnan(done.offset)],
    }
    lines = [
        text.format(_listed([features[c] for c in np.sort(columns)]))
        for text, columns in treatments.items()
        if len(columns)
    ]
    is_given = data.geometry.sets_distances(data.values.shape[1])
    if len(varying) > 1 and not (all(data.levels) or is_given):
        how = "were standardised" if done.standardised else "kept their own units"
        lines.append(f"Numeric columns {how}.")
    if done.space.axes is not None:
        lines.append(f"Distances were measured on {len(done.space.axes)} principal components.")
    return lines


def sampling_notes(data: Table, run: AutoRun) -> list[str]:
    """Say which rows the default method searched, if not all."""
    lines, searched = [], len(run.rows) + run.n_odd
    offered = np.count_nonzero(data.searched)
    if offered < len(data.values):
        lines.append(f"The {offered:,} most complete rows were searched; the rest follow them.")
    if offered > tuning.SAMPLE_ROWS:
        lines.append(f"A sample of {searched:,} rows decided; the rest follow their nearest.")
    elif searched < offered:
        lines.append("Repeated rows were counted once.")
    if run.n_odd:
        lines.append(f"The search set aside {counted(run.n_odd, 'row')} far from all the others.")
    return lines


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _listed(names: Sequence[str], joiner: str = "and") -> str:
    if len(names) > _MOST_NAMES:
        names = [*names[: _MOST_NAMES - 2], f"{len(names) - _MOST_NAMES + 2:,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
