"""Example data: the thesis's sets, shapes for teaching, and four real tables."""

from .examples import EXAMPLES
from .publication import published
from .real import breast_cancer, digits, iris, wine
from .recipes import THESIS_SETS, ThesisSet, thesis
from .shapes import blobs, moons, no_clusters, outliers, rings

__all__ = [
    "EXAMPLES",
    "THESIS_SETS",
    "ThesisSet",
    "blobs",
    "breast_cancer",
    "digits",
    "iris",
    "moons",
    "no_clusters",
    "outliers",
    "published",
    "rings",
    "thesis",
    "wine",
]
