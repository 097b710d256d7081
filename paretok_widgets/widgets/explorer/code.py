"""The Python that gives what is on the screen."""

from dataclasses import replace

import numpy as np

from ...options import Options
from ...summaries.clustering import Clustering
from ...summaries.edits import Merge, Split
from ...tables.columns.choice import by_name
from ..state import FILE_KEYWORDS, Request, State


def result_code(state: State) -> str:
    """Return code that names the clusters on show `result`, and their labels `labels`."""
    request = state.shown
    shown = state.scene.at(state.k).result
    lines = ["import paretok_widgets as pk", ""]
    if request.origin.remark:
        lines.append(f"# {request.origin.remark}")
    lines.append(f"result = pk.find_k({_arguments(request, shown)})")
    if shown.whole.options.k != request.keywords.get("k"):
        lines.append(f"result = result.at({shown.whole.k})  # chosen by hand")
    lines += [f"result = result.{_call(edit)}" for edit in shown.edits]
    if shown.given_names:
        pairs = enumerate(zip(shown.names, shown.with_names(()).names, strict=True))
        lines.append(
            f"result = result.rename({ {c: name for c, (name, usual) in pairs if name != usual} })"
        )
    return "\n".join([*lines, "labels = result.labels"])


def _call(edit: Split | Merge) -> str:
    if isinstance(edit, Merge):
        return f"merge({list(edit.clusters)})"
    parts = edit.inner.options.k
    return f"split({edit.cluster}, k={parts})" if parts else f"split({edit.cluster})"


def _arguments(request: Request, result: Clustering) -> str:
    options = replace(result.options, k=request.keywords.get("k"))
    chosen = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in vars(options).items()
        if value != getattr(Options(), name)
    }
    table = result.data
    for keyword in ("columns", "exclude", "roles", "weights"):
        given = getattr(table.choice, keyword) or ()
        is_dict = keyword in ("roles", "weights")
        named = by_name(
            table.names, table.cells.labels, dict(given) if is_dict else dict.fromkeys(given)
        )
        if named:
            chosen[keyword] = named if is_dict else list(named)
    chosen |= {name: it for name in FILE_KEYWORDS if (it := request.keywords.get(name)) is not None}
    return ", ".join([request.origin.code, *(f"{name}={it!r}" for name, it in chosen.items())])
