"""What the last step of both courses shares: the clusters, and the verdict word for word."""

from html import escape

import ipywidgets as w

from ...methods.run import Run
from ...plots import charts
from ...plots.drawing import Drawing
from ...plots.names import abridged
from ..views.status import raise_k_max_button
from .data_steps import omissions
from .scenes import NAME_WIDTH, CourseScene
from .sheets import Sheet
from .step import Moves, Page, PartitionStep, count_up

_GLOSSES = {  # for words of the verdict that no step has needed
    "segment": "<dfn>Segments</dfn> are groups whose number you choose. ",
    "k_max": "<dfn>k_max</dfn> is the largest <i>k</i> that is tried. ",
}


class DecisionStep[S: CourseScene, R: Run](PartitionStep[S, R]):
    title = "Read the answer"

    def build(self) -> list[w.Widget]:
        return [*super().build(), raise_k_max_button(self.state)]

    def moves(self) -> Moves:
        return count_up(self.state.choose, self.scene.result.k, self.scene.result.k)

    def conclude(self, evidence: Drawing | Sheet, reasons: str) -> Page:
        result = self.scene.result
        clusters = self._clusters()
        aside = omissions(result.data)
        if clusters.legend():
            aside += "A ring marks an <dfn>outlier</dfn>, a row far from the rest of its cluster. "
        aside += "".join(gloss for word, gloss in _GLOSSES.items() if word in result.verdict)
        verdict = f'<p role="status"><strong>{escape(result.verdict)}</strong></p>'
        return Page([evidence, clusters], reasons + verdict, aside)

    def _clusters(self) -> Drawing:
        """All the rows, unless that would take axes which this course has not met."""
        scene = self.scene
        shown = self.state.partition
        on_components = max(scene.plane) >= scene.width > 1
        if shown.own or (on_components and not scene.projected):
            return scene.view.numbered(
                scene.view.coloured(self.heading, shown.labels), shown.labels
            )
        rows = charts.clusters(scene, shown.k)
        names = abridged([rows.x.label, rows.y.label], NAME_WIDTH)
        across, up = scene.point_names if on_components else names
        return rows._replace(x=rows.x._replace(label=across), y=rows.y._replace(label=up))
