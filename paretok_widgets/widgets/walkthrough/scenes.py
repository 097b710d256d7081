"""A run made ready for its course: the analysed points and their tree, and replays."""

from typing import NamedTuple

import numpy as np

from ...graph.cuts import link_degrees
from ...methods.run import Run
from ...methods.simulation import stream
from ...methods.thesis.steps import ThesisRun, cut_reference
from ...objectives.scores import score_partitions
from ...plots.charts import window
from ...plots.names import abridged
from ...plots.projection import box_outline, principal_space, two_columns
from ...plots.scene import MAX_DRAWN, SHARE_AXIS, Scene
from ...plots.thinning import one_of_each, thin
from ...summaries.clustering import Clustering
from ...summaries.wording import counted
from .pictures import TreeView, View

NAME_WIDTH = 24  # characters that fit along the axis of a small chart
TURNED_AXES = ("Widest direction", "Next widest direction")


def widest_pair(values: np.ndarray) -> tuple[int, int]:
    """Return the two columns to draw: of more than two, those that spread most."""
    if values.shape[1] <= 2:
        return 0, 1
    first, second = np.argsort(-values.std(axis=0), kind="stable")[:2].tolist()
    return first, second


class Columns(NamedTuple):
    """The columns that count in distances, in the rows that the scene shows."""

    names: list[str]
    given: np.ndarray
    scaled: np.ndarray


class CourseScene(Scene):
    """A `Scene` shows the rows. `view` and `tree` show the analysed points, which may be fewer."""

    tree: TreeView
    edge_order: np.ndarray  # of the tree's drawn edges, for the slider that picks one

    def __init__(self, result: Clustering, used: np.ndarray, projected: bool = False) -> None:
        """`used` gives the coordinate behind each scaled column, which may then be `projected`."""
        super().__init__(result)
        self.run: Run = result.run
        run = self.run
        data = result.data
        self.coordinate_names = abridged(data.geometry.names(data.features), NAME_WIDTH)
        given = data.coordinates[self.shown]
        order = used.argsort()
        names = [self.coordinate_names[i] for i in used[order]]
        self.columns = Columns(names, given[:, used[order]], self._scale(given)[:, order])

        self.projected = projected or len(used) > 2
        if self.projected:
            components, self.shares = principal_space(run.points, run.points.shape[1])
            self.points = components.transform(run.points)
            self.point_names = ["Component 1", "Component 2"]
        else:
            self.points = run.points[:, order]
            self.point_names = [*(f"{name}, scaled" for name in names), SHARE_AXIS][:2]
        self.all_xy = two_columns(self.points)
        shown = thin(run.partitions[-1], MAX_DRAWN, one_of_each(run.partitions))
        self.view = View.of(self.all_xy, self.point_names, shown)
        first = self.score(run.partitions[0])
        self.objectives = np.vstack([first, run.objectives[run.ks > 1]])  # from k = 1
        self.offered_ks = run.ks  # the k of each row of `run.offered`
        self.last_k = int(run.ks[window(result, 1)].max(initial=1))  # that is in the running

    def _scale(self, given: np.ndarray) -> np.ndarray:
        return self.run.scaling.transform(given)

    def score(self, labels: np.ndarray) -> np.ndarray:
        """Return a partition's connectivity and sum of squares."""
        return score_partitions(self.run.points, self.run.neighbours, [labels])[0]

    def titled(self, k: int, noun: str = "cluster") -> str:
        """Count the clusters on show, and say if that is not the answer."""
        title = counted(k, noun)
        return title if k == self.result.k else f"{title} (not the answer)"


class Replay(NamedTuple):
    """One of the thesis method's simulations, run again to be looked at."""

    number: int
    raw: np.ndarray
    partitions: np.ndarray


class ThesisScene(CourseScene):
    run: ThesisRun

    def __init__(self, result: Clustering) -> None:
        super().__init__(result, np.arange(result.data.coordinates.shape[1]))
        run = self.run
        self.pair = widest_pair(run.raw)
        names = [*self.coordinate_names, SHARE_AXIS]
        self.raw_names = [names[i] for i in self.pair]
        self.tree = TreeView(run.tree, run.raw, self.raw_names, run.partitions)
        self.degrees = link_degrees(run.points, run.tree.edges[self.tree.edges])
        self.edge_order = run.cut_order.argsort()[self.tree.edges].argsort()
        self.replay = self._replay(0)

    def draw_another(self) -> None:
        """Put the next simulation in `replay`."""
        self.replay = self._replay((self.replay.number + 1) % len(self.run.simulated))

    def _replay(self, index: int) -> Replay:
        rng = stream(self.result.options.random_state, index)
        cutting = cut_reference(self.run.box, len(self.run.raw), self.run.settings, rng)
        return Replay(index, cutting.raw, cutting.partitions)

    def box_outline(self, turned: bool) -> np.ndarray:
        """The reference box on its own first two axes, or else on the `pair` of columns."""
        box = self.run.box
        centre = (box.low + box.high) / 2
        sides = np.diag(box.high - box.low)
        if not turned:
            centre = box.rotate_back(centre)
            sides = sides @ box.axes
        if len(centre) == 1:  # the second axis is a share, from 0 to 1
            centre = np.append(centre, 0.5)
            sides = np.diag([sides.item(), 1])
        pair = [0, 1] if turned else list(self.pair)
        return box_outline(centre[pair], sides[:, pair])
