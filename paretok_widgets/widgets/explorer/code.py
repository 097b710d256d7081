"""The Python that gives what is on the screen."""

import numpy as np

from ...options import Options
from ..state import Request, State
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
    if request.keywords.get("columns") is not None:
        chosen["columns"] = list(result.data.columns)
    elif request.keywords.get("exclude") is not None:
        chosen["exclude"] = [name for name, why in result.data.left_out if why == "excluded"]
    return ", ".join([request.origin.code, *(f"{name}={it!r}" for name, it in chosen.items())])
