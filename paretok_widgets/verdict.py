"""The answer in plain words."""

from collections.abc import Sequence

from .methods.run import Run
from .options import Options
from .tables import Table

_MOST_NAMES = 12


def sentence(run: Run) -> str:
    """State k and how strong the evidence for it is."""
    answer = f"At least {run.k} clusters" if run.at_edge else f"{run.k} clusters"
    edge = "; that is the edge of the range searched, so raise k_max" if run.at_edge else ""
    if run.p_value is None:
        if run.k == 1:
            return "No cluster structure (k = 1): all rows are equal."
        return (
            f"{answer} by the thesis method: this cut lies {run.scores[run.k - 2]:,.1f} standard "
            f"deviations from the same cut of uniform data{edge}."
        )
    others = [str(k) for k in run.alternatives]
    also = f"; {_listed(others, 'or')} would also fit" if others else ""
    if run.k == 1:
        return (
            "No cluster structure (k = 1): no split is better than those of structureless data "
            f"(p = {run.p_value:.2g})."
        )
    evidence = "clear" if run.clear else "weak"
    return f"{answer}, on {evidence} evidence (p = {run.p_value:.2g}){also}{edge}."


def notes(data: Table, options: Options, run: Run, outliers: int) -> tuple[str, ...]:
    """Say what was used, what was left out and what was capped."""
    used = len(data.values)
    size = f"{counted(used, 'row')} and {counted(len(data.columns), 'column')}"
    lines = [f"Used {size}: {_listed(data.columns)}."]
    if data.left_out:
        lines.append(f"Left out {_listed([f'{name} ({why})' for name, why in data.left_out])}.")
    if used < data.n_rows:
        lines.append(f"Left out {counted(data.n_rows - used, 'row')} for missing values.")
    if outliers:
        lines.append(f"Flagged {counted(outliers, 'outlier')}.")
    if (options.k_max or 0) > len(run.partitions):
        lines.append(f"k_max was capped at {len(run.partitions)}, the most this data can give.")
    if (options.n_neighbors or 0) > run.neighbours.shape[1]:
        lines.append(f"n_neighbors was capped at {run.neighbours.shape[1]}, all the other points.")
    return (*lines, *data.notes, *run.notes)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _listed(names: Sequence[str], joiner: str = "and") -> str:
    if len(names) > _MOST_NAMES:
        names = [*names[: _MOST_NAMES - 2], f"{len(names) - _MOST_NAMES + 2:,} more"]
    return f" {joiner} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
