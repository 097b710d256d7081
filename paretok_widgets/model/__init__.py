"""What it takes to label new rows, apart from the search that found the clusters.

`fitting` makes a `Model` of a result, and `file` saves and loads it. docs/model-file.md has the
format.
"""

from .file import check_model_destination, load, save, to_bytes
from .model import Model
lazy from .fitting import model_of

__all__ = ["Model", "check_model_destination", "load", "model_of", "save", "to_bytes"]
