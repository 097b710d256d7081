"""A result made ready to draw: the rows that are shown, and the axes they can be shown on."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..summaries.clustering import Clustering
from ..summaries.discriminants import Discriminants, discriminants, searched_components
from .drawing import Drawing, canvas
from .names import abridged
from .projection import principal_space, two_columns
from .thinning import one_of_each, thin

MAX_DRAWN = 3_000
SHARE_AXIS = "Share of rows up to here"  # the second axis of a single column
_MAX_COMPONENTS = 5
_DISCRIMINANTS = ["Discriminant 1", "Discriminant 2"]

Plane = tuple[int, int]  # two positions in `Scene.axis_names`


def dot_size(count: int) -> float:
    """Return the diameter, in pixels, that suits this many dots."""
    return float(np.clip(30 / count**0.26, 3.5, 9))


class Scene:
    """Holds what does not change with k, and keeps the discriminant axes of each k once found."""

    def __init__(self, result: Clustering) -> None:
        self.result = result
        self.width = len(result.data.features)
        self.positions = np.arange(result.data.n_rows)[result.data.kept]  # of the complete rows
        self.shown = self._choose_rows()  # positions among the complete rows
        self.outliers = result.outliers[self.positions[self.shown]]
        searched = searched_components(len(result.run.points))
        self._components, shares = principal_space(
            result.run.points, max(searched, _MAX_COMPONENTS)
        )
        self._searched = min(searched, int(np.count_nonzero(shares > 1e-12)))
        self._by_count: dict[int, Discriminants] = {}
        shares = shares[:_MAX_COMPONENTS]
        others = [f"Component {i} ({share:.0%} of variance)" for i, share in enumerate(shares, 1)]
        self.axis_names = [
            *abridged(result.data.features),
            *(others if self.width > 1 else [SHARE_AXIS]),
        ]
        self._first_discriminant = len(self.axis_names)
        if self._searched > 2 and self.width > 2:
            self.axis_names += _DISCRIMINANTS
        projected = self.width > 2 and len(shares) > 1
        self.plane: Plane = (self.width, self.width + 1) if projected else (0, 1)
        if (place := result.data.geometry.place) and self.width == 2:
            self.plane = (place[1], place[0])  # a map

    def labels(self, k: int) -> np.ndarray:
        """Return the labels of the rows that are shown."""
        return self.result.labels_at(k)[self.positions[self.shown]]

    def plane_at(self, k: int) -> Plane:
        """Return the default plane, unless it overlays clusters that discriminant axes part."""
        first = self._first_discriminant
        is_one_cloud = all(step.run.k == 1 for _, step in self.result.steps)
        if is_one_cloud or first == len(self.axis_names) or not self._discriminants(k).needed:
            return self.plane
        return first, first + 1

    def moves_with_k(self, plane: Plane) -> bool:
        """Tell whether an axis is a discriminant one, and so fitted to the clusters on show."""
        return max(plane) >= self._first_discriminant

    def weights(self, axis: int, k: int) -> np.ndarray:
        """Return what makes a component or a discriminant axis out of the points."""
        components = np.asarray(self._components.axes)
        if axis < self._first_discriminant:
            return components[axis - self.width]
        blend = self._discriminants(k).axes[axis - self._first_discriminant]
        return blend @ components[: self._searched]

    def locate(self, values: np.ndarray, plane: Plane | None = None, k: int = 0) -> np.ndarray:
        """Return where rows, given in the data's columns, lie on `plane`: shape (n, 2)."""
        plane = plane or self.plane
        if self.width == 1 or max(plane) < self.width:
            return two_columns(values, plane)
        points = self.result.run.scaling.transform(self.result.data.geometry.transform(values))
        centred = points - self._components.centre
        k = k or self.result.k
        return np.column_stack(
            [values[:, i] if i < self.width else centred @ self.weights(i, k) for i in plane]
        )

    @cached_property
    def xy(self) -> np.ndarray:
        """The rows that are shown, on the default plane."""
        return self.xy_on(self.plane)

    def xy_on(self, plane: Plane, k: int = 0) -> np.ndarray:
        values = self.result.data.values
        if self.width == 1:  # a row's share depends on the hidden rows too
            return self.locate(values, plane)[self.shown]
        return self.locate(values[self.shown], plane, k)

    @property
    def dot_size(self) -> float:
        return dot_size(len(self.shown))

    def canvas(self, title: str, xy: np.ndarray, plane: Plane | None = None) -> Drawing:
        """Return an empty drawing around `xy` that says whether the rows were thinned."""
        names = [self.axis_names[i] for i in plane or self.plane]
        empty = canvas(title, names, xy, equal=SHARE_AXIS not in names)
        if self._passes_180(names):
            empty = empty._replace(note=f"Longitude 181 is 179° west. {empty.note}".strip())
        if len(self.shown) == len(self.positions):
            return empty
        thinned = f"Showing {len(self.shown):,} of {len(self.positions):,} rows."
        return empty._replace(note=f"{thinned} {empty.note}".strip())

    def _discriminants(self, k: int) -> Discriminants:
        if k not in self._by_count:
            components = self._components.transform(self.result.points(self.shown))
            self._by_count[k] = discriminants(components[:, : self._searched], self.labels(k))
        return self._by_count[k]

    def _passes_180(self, names: Sequence[str]) -> bool:
        data = self.result.data
        return any(
            self.axis_names[i] in names and data.values[self.shown, i].max() > 180
            for i in data.geometry.place[1:]
        )

    def _choose_rows(self) -> np.ndarray:
        """Keep some of every cluster at every k, some outliers, and the data's extremes."""
        result = self.result
        run = self.result.run
        count = result.largest_k
        groups = result.labels * count + result.labels_at(count)  # partitions need not nest
        groups[result.outliers] = groups.max() + 1
        values = result.data.values[:, :_MAX_COMPONENTS]
        extremes = np.r_[values.argmin(axis=0), values.argmax(axis=0)]
        needed = np.union1d(extremes, run.rows[one_of_each(run.partitions)])
        return thin(groups[self.positions], MAX_DRAWN, needed)
