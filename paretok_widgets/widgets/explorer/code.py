"""The Python that gives what is on the screen."""

import numpy as np

from ...options import Options
from ...tables.columns.choice import by_name
from ..state import FILE_KEYWORDS, Request, State
from .scene import ExplorerScene


def result_code(state: State) -> str:
    """Return code that names the clusters on show `result`, and their labels `labels`."""
    request, (first, *later) = state.shown, _history(state.scene)
    lines = ["import paretok_widgets as pk", ""]
    lines += [f"# {request.origin.remark}"] * bool(request.origin.remark)
    lines.append(f"result = pk.find_k({_arguments(request, first)})")
    for scene in later:
        assert scene.split is not None
        before, k, cluster, parts = scene.split
        lines += _choice(before, k)
        lines.append(f"result = result.split({cluster}{f', k={parts}' * bool(parts)})")
    return "\n".join([*lines, *_choice(state.scene, state.k), "labels = result.labels"])


def _history(scene: ExplorerScene) -> list[ExplorerScene]:
    return [*_history(scene.split.scene), scene] if scene.split else [scene]


def _choice(scene: ExplorerScene, k: int) -> list[str]:
    return [f"result = result.at({k})  # chosen by hand"] * (k != scene.result.k)


def _arguments(request: Request, scene: ExplorerScene) -> str:
    result = scene.result
    chosen = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in vars(result.options).items()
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
