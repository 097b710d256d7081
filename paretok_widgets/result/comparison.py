"""What `Result.compare` returns."""

from dataclasses import dataclass
from html import escape

lazy from IPython.display import display

from ..summaries.comparison import Agreement
from ..summaries.wording import PLAIN_TEXT, hand_note
lazy from ..plots.figure import Picture, render
lazy from ..plots.rivals import front_with
lazy from ..plots.summary import picture_bundle


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Agreement):
    """The clusters against the user's labels: `crosstab`, `ari`, `verdict` and `plot`."""

    def plot(self) -> Picture:
        """Draw the user's partition on the Pareto chart, beside the candidates."""
        return render(
            [front_with(self.result, self)], hand_note(self.result.k, self.result.by_hand)
        )

    def _ipython_display_(self) -> None:
        counts = self.crosstab.to_html(max_cols=30)
        words = f'<div class="{PLAIN_TEXT}"><p>{escape(self.verdict)}</p>{counts}</div>'
        picture = picture_bundle(self.plot(), "The labels on the Pareto chart")
        display({"text/plain": repr(self), "text/html": words}, picture, raw=True)
