"""How many clusters are in my data, and why?

Every public name is imported on first use, so that `import paretok_widgets` is instant.
"""

import os

lazy from . import datasets
lazy from .api import find_k
lazy from .estimator import ParetoK
lazy from .model import Model, load
lazy from .result import Result
lazy from .tables import read_table
lazy from .widgets import Explorer, Sandbox, Walkthrough

if "JPY_SESSION_NAME" in os.environ:  # read a notebook's drawings before an autosave removes them
    from .frontend import saved_drawings  # noqa: F401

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


def __dir__() -> list[str]:
    return __all__
