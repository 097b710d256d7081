"""Pictures of a result.

`charts` describes each picture as a `Drawing`, which is plain data. `figure` renders drawings
with matplotlib, and the widgets render the same ones with bqplot.
"""

from .summary import evidence_figure, notebook_bundles, reasons_figure, summary_figure

__all__ = ["evidence_figure", "notebook_bundles", "reasons_figure", "summary_figure"]
