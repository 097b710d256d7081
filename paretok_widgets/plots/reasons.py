"""The chart that answers "why this k and not that?"."""

import numpy as np

from ..summaries.reasons import Reasons
from .drawing import Axis, Drawing, Tag, axis, dots, line, segments
from .palette import ACCENT, FAINT, MUTED


def reasons_chart(reasons: Reasons) -> Drawing:
    """A stem for each part of the score that differs, with its name across the axis from it."""
    k, rival = reasons.ks
    leads = reasons.leads
    shown = leads[leads != 0].sort_values()
    ends = np.column_stack([shown, np.arange(len(shown))])
    reach = np.abs(shown.to_numpy()).max(initial=0.1)
    gains = ends[:, 0] > 0
    x = axis(f"Score of {k}, less that of {rival}", np.array([-reach, reach]))
    y = Axis("", -0.7, max(len(shown), 1) - 0.3, {})
    names = [
        Tag(np.array([-np.sign(lead) * reach / 2, row]), name)
        for name, (lead, row) in zip(shown.index, ends, strict=True)
    ]
    note = f"In all: {leads.sum():+.1f}.".replace("-", "−")
    return Drawing(f"k = {k} against k = {rival}", x, y, tags=names, note=note).under(
        line(np.array([[0, y.low], [0, y.high]]), FAINT, 1),
        line(segments(ends[gains] * [0, 1], ends[gains]), ACCENT, 2.5),
        line(segments(ends[~gains] * [0, 1], ends[~gains]), MUTED, 2.5),
        dots(ends[gains], ACCENT, 9, f"for {k}"),
        dots(ends[~gains], MUTED, 9, f"for {rival}"),
    )
