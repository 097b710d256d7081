"""What it takes to label new rows, apart from the search that found the clusters.

`fitting` makes a `Model` of a result, and `file` saves and loads it. docs/model-file.md has the
format.
"""

from .file import check_model_destination, load, save, to_bytes
from .fitting import model_of
from .model import Model

__all__ = ["Model", "check_model_destination", "load", "model_of", "save", "to_bytes"]
