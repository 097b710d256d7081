"""What was used, what was left out, and what was done to it."""

import re

import numpy as np

from ..methods.auto.steps import AutoRun
from ..methods.run import Run
from ..options import Options
from ..preparation.sampling import sample_size
from ..tables import Table
from ..tables.messages import Caution
from .roles import discounted
from .wording import counted, listed

_DAMAGED = re.compile("^numbers mixed with text|values missing$")  # reasons to mend a column


def notes(data: Table, options: Options, run: Run, outliers: int) -> tuple[str, ...]:
    """Say what was used, what was left out, what was done to it and what was capped."""
    used = len(data.values)
    size = f"{counted(used, 'row')} and {counted(len(data.columns), 'column')}"
    lines = [f"Used {size}: {listed(data.columns)}."]
    if data.left_out:
        reasons = [f"{name} ({why})" for name, why in data.left_out]
        is_damaged = any(_DAMAGED.search(why) for _, why in data.left_out)
        line = f"Left out {listed(reasons)}."
        lines.append(Caution(line) if is_damaged else line)
    if used < data.n_rows:
        rows = counted(data.n_rows - used, "row")
        lines.append(Caution(f"Left out {rows} for missing values: half or more of those used."))
    if n_filled := int(data.filled.sum()):
        rows = counted(int(data.filled.any(axis=1).sum()), "row")
        lines.append(f"Filled {counted(n_filled, 'missing cell')} in {rows} from the nearest rows.")
    lines += _metric_notes(data)
    if outliers:
        lines.append(f"Flagged {counted(outliers, 'outlier')}.")
    if options.min_size:
        lines.append(f"No cluster may have fewer than {counted(options.min_size, 'row')}.")
    if (options.k_max or 0) > len(run.partitions):
        lines.append(f"k_max was capped at {len(run.partitions)}, the most this data can give.")
    if (options.n_neighbors or 0) > run.neighbours.shape[1]:
        lines.append(f"n_neighbors was capped at {run.neighbours.shape[1]}, all the other points.")
    lines += data.notes
    for role, words in {"category": "categories", "ordered": "ordered answers"}.items():
        if names := [field.name for field in data.used if field.role == role]:
            lines.append(f"Counted {listed(names)} as {words}.")
    if weighed := [f"{each.name} ({each.weight:g})" for each in data.used if each.weight]:
        lines.append(f"Used your weights for {listed(weighed)}.")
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
        pair = listed([data.features[i] for i in geometry.place])
        beside = ", counted as two columns beside the others" if len(data.columns) > 2 else ""
        lines = [f"Took {pair} as degrees of latitude and longitude: places on the globe{beside}."]
    elif geometry.metric == "euclidean":
        return []
    else:
        return [f"Compared the rows by their {geometry.metric}."]
    if data.choice.metric == "auto":
        lines.append("If they are plain measurements, set the metric to euclidean.")
        return [Caution(line) for line in lines]
    return lines


def preparation_notes(data: Table, run: AutoRun) -> list[str]:
    """Say what the default method did to the columns."""
    done = run.scaling
    features = data.geometry.names(data.features)
    varying = np.flatnonzero(np.ptp(data.coordinates[run.rows], axis=0))
    treatments = {
        "Gave less weight to {}: unrelated to the other columns.": discounted(data, run),
        "Took logs of {} (skewed).": done.features[~np.isnan(done.offset)],
    }
    lines = [
        text.format(listed([features[c] for c in np.sort(columns)]))
        for text, columns in treatments.items()
        if len(columns)
    ]
    if len(varying) > 1 and not (all(data.levels) or data.distances_are_set):
        how = "were standardised" if done.standardised else "kept their own units"
        lines.append(f"Numeric columns {how}.")
    if done.axes is not None:
        lines.append(f"Distances were measured on {len(done.axes)} principal components.")
    return lines


def sampling_notes(data: Table, run: AutoRun) -> list[str]:
    """Say which rows the default method searched, if not all."""
    lines = []
    searched = len(run.rows) + run.n_odd
    offered = np.count_nonzero(data.searched)
    if offered < len(data.values):
        lines.append(f"The {offered:,} most complete rows were searched; the rest follow them.")
    if offered > sample_size(len(data.sources)):
        lines.append(f"A sample of {searched:,} rows decided; the rest follow their nearest.")
        if run.n_rare:
            lines.append(f"It holds {run.n_rare:,} extra rows from small groups far from the rest.")
    elif searched < offered:
        lines.append("Repeated rows were counted once.")
    if run.n_odd:
        lines.append(f"The search set aside {counted(run.n_odd, 'row')} far from all the others.")
    return lines
