"""The default method's scene. Whatever a stage shows beyond the run is replayed here."""

import numpy as np
import pandas as pd

from ...graph.partitions import carry_labels, nested_partitions
from ...methods.auto.steps import AutoRun
from ...methods.auto.valleys import Valley, measure_valley
from ...methods.simulation import stream
from ...plots.drawing import Drawing, canvas, dots
from ...plots.palette import INK
from ...plots.projection import two_columns
from ...plots.scene import MAX_DRAWN, SHARE_AXIS, Scene
from ...summaries.clustering import Clustering
from .scenes import Columns, TreeScene


class AutoScene(TreeScene):
    """Draws the prepared points, on which the tree was built."""

    run: AutoRun
    tree_points = "prepared points"

    def __init__(self, result: Clustering) -> None:
        super().__init__(result)
        run = self.run
        self.whole = Scene(result)  # with the rows that the search did not see
        self.objectives, self.hierarchy = run.objectives, run.search.hierarchy
        self.n_fragments = len(self.hierarchy.depths) + 1
        self.jittered = not np.allclose(run.points, run.anchors)
        self._groups = nested_partitions(self.hierarchy.fragments, self.hierarchy.splits)
        self._valleys: dict[int, Valley] = {}

        given, used = result.data.coordinates[self.whole.shown], np.sort(run.space.columns)
        scaled = run.space.scale(given)
        names = [self.coordinate_names[i] for i in used]
        self.columns = Columns(names, given[:, used], scaled[:, run.space.columns.argsort()])

    def _lay_out(self) -> tuple[np.ndarray, list[str]]:
        points, space = self.run.points, self.run.space
        if points.shape[1] > 2 or space.space.axes is not None:
            names = [*self.axis_names[self.width :], SHARE_AXIS]
            return two_columns(self._components.transform(points)), names[:2]
        names = [
            *(f"{self.coordinate_names[i]}, prepared" for i in np.sort(space.columns)),
            SHARE_AXIS,
        ]
        return two_columns(points[:, space.columns.argsort()]), names[:2]

    def groups(self, count: int) -> np.ndarray:
        """Return each analysed point's group when the joins have left `count`."""
        return self._groups[count - 1, self.hierarchy.fragments]

    def valley(self, k: int) -> Valley:
        """Return what was measured at the join that turns `k` groups into one fewer."""
        if k not in self._valleys:
            self._valleys[k] = measure_valley(self.run.points, self.hierarchy, k)
        return self._valleys[k]

    def candidates(self, k: int) -> list[np.ndarray | None]:
        """Return the tree's cut, k-means and the finalist, labelled alike, or None for each."""
        search = self.run.search
        found = [
            self.groups(k) if k <= self.n_fragments else None,
            search.kmeans[k - 1] if k <= len(search.kmeans) else None,
            search.finalists[k].labels if k in search.finalists else None,
        ]
        model = self.run.partitions[:k][-1]
        # Numbered by first appearance, so that equal partitions end with equal labels.
        return [
            None if labels is None else carry_labels(model, pd.factorize(labels)[0])
            for labels in found
        ]

    def comparison(self, index: int) -> list[Drawing]:
        """Draw the tested points and the reference set of one simulation, in the same frame."""
        ours = self.run.test.points
        theirs = self.run.test.cloud.draw(stream(self.result.options.random_state, index))
        if theirs.shape[1] < ours.shape[1]:  # a line
            theirs = np.column_stack([theirs, np.zeros(len(theirs))])
        flat = ours.shape[1] == 1
        names = ["Component 1", SHARE_AXIS if flat else "Component 2"]
        stride = -(-len(ours) // MAX_DRAWN)
        sets = [two_columns(points)[::stride] for points in (ours, theirs)]
        frame = canvas("", names, np.vstack(sets), equal=not flat)
        if stride > 1:
            frame = frame._replace(note=f"Showing {len(sets[0]):,} of {len(ours):,}. {frame.note}")
        return [
            frame._replace(title=title).under(dots(xy, INK, self.dot_size * 0.8))
            for title, xy in zip(("The data", f"Reference set {index + 1}"), sets, strict=True)
        ]
