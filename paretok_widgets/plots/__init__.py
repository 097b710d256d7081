"""Pictures of a result.

`charts` describes each picture as a `Drawing`, which is plain data. `figure` renders drawings
with matplotlib, and the widgets render the same ones with bqplot.
"""

from .summary import (
    columns_figure,
    dendrogram_figure,
    evidence_figure,
    notebook_bundles,
    reasons_figure,
    silhouette_figure,
    summary_figure,
)

__all__ = [
    "columns_figure",
    "dendrogram_figure",
    "evidence_figure",
    "notebook_bundles",
    "reasons_figure",
    "silhouette_figure",
    "summary_figure",
]
