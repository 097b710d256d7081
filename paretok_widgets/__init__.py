"""How many clusters are in my data, and why?

Every public name is imported on first use, so that `import paretok_widgets` is instant.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .frontend import saved_drawings  # noqa: F401  (reads them before an autosave can remove them)

if TYPE_CHECKING:
    from . import datasets
    from .api import find_k
    from .estimator import ParetoK
    from .model import Model, load
    from .result import Result
    from .tables import read_table
    from .widgets import Explorer, Sandbox, Walkthrough

__all__ = [
    "Explorer",
    "Model",
    "ParetoK",
    "Result",
    "Sandbox",
    "Walkthrough",
    "datasets",
    "find_k",
    "load",
    "read_table",
]

_HOMES = {
    "Explorer": "widgets",
    "Model": "model",
    "ParetoK": "estimator",
    "Result": "result",
    "Sandbox": "widgets",
    "Walkthrough": "widgets",
    "find_k": "api",
    "load": "model",
    "read_table": "tables",
}


def __getattr__(name: str) -> Any:
    if name == "datasets":
        return import_module(".datasets", __name__)
    if name in _HOMES:
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
