"""The Explorer's scene, and the descriptions of it that the screen and the report share."""

from html import escape

import numpy as np

from ...options import Options
from ...plots.palette import colour
from ...plots.scene import Scene
from ...summaries.clustering import Clustering
from ...summaries.profiles import Profiles, profile
from ...tables import Table
from ...tables.categories import levels_of
from ..state import Request
from ..views.html import number, swatch, table

_MOST_COLUMNS = 12
_FULL_TINT = 2  # standard deviations


class ExplorerScene(Scene):
    """A scene that remembers the clusters' profiles at each k that was shown."""

    def __init__(self, result: Clustering) -> None:
        super().__init__(result)
        self._profiles: dict[int, Profiles] = {}
        self.profiles(result.k)
        self.usable_columns = _usable_columns(result.data)

    def profiles(self, k: int) -> Profiles:
        if k not in self._profiles:
            labels = self.result.labels_at(k)[self.positions]
            self._profiles[k] = profile(self.result.data.values, labels)
        return self._profiles[k]


def _usable_columns(data: Table) -> set[str]:
    """Name the columns that hold numbers or categories."""
    usable = {*data.frame.select_dtypes(["number", "bool"]), *data.columns}
    others = [name for name, why in data.left_out if name not in usable and why != "dates"]
    return usable | {name for name in others if levels_of(data.frame[name])}


def profile_table(scene: ExplorerScene, k: int) -> str:
    """Each cluster's size and column means, tinted by their distance from the overall mean."""
    profiles = scene.profiles(k)
    columns, contrasts, sizes = (
        profiles.telling_columns(_MOST_COLUMNS),
        profiles.contrasts,
        profiles.sizes,
    )
    rows = [
        [
            f"{swatch(colour(label))}{label}",
            f"{size:,}{_bar(size / sizes.max(), colour(label))}",
            *(_tinted(profiles.means[label, i], contrasts[label, i]) for i in columns),
        ]
        for label, size in enumerate(sizes)
    ]
    heads = ["Cluster", "Rows", *(scene.result.data.features[i] for i in columns)]
    some = f" These {len(columns)} of {scene.width:,} columns part the clusters most."
    some *= scene.width > len(columns)
    shares = " A category’s mean is its share of the rows." * any(scene.result.data.levels)
    return (
        f'{table(heads, rows)}<p class="pk-hint">Column means: ▲ above and ▼ below the overall '
        f"mean by half a standard deviation or more.{shares}{some}</p>"
    )


def _bar(share: float, tint: str) -> str:
    fill = f"linear-gradient(to right, {tint} {max(share, 0.02):.0%}, transparent 0)"
    return f'<i class="pk-bar" style="background:{fill}"></i>'


def _tinted(mean: float, contrast: float) -> str:
    arrow, rgb = ("▲", "213 94 0") if contrast > 0 else ("▼", "0 114 178")
    tint = f"rgb({rgb} / {min(abs(contrast) / _FULL_TINT, 1) * 0.45:.2f})"
    sign = f"<small>{arrow}</small>" * bool(abs(contrast) >= 0.5)
    return f'<span class="pk-cell" style="background:{tint}">{sign}{number(mean)}</span>'


def row_table(scene: ExplorerScene, point: int, k: int) -> str:
    """One of the rows on show, as it stands in the user's table."""
    row = scene.result.data.frame.iloc[[scene.positions[scene.shown[point]]], :_MOST_COLUMNS]
    label = scene.labels(k)[point]
    cells = [
        [escape(name), escape(f"{value:.7g}" if isinstance(value, float) else str(value))]
        for name, value in zip(row.columns, next(row.itertuples(index=False)), strict=True)
    ]
    cluster = f"{swatch(colour(label))}{label}{', outlier' * bool(scene.outliers[point])}"
    return table(["Row", str(row.index[0])], [["Cluster", cluster], *cells])


def code_for(request: Request, result: Clustering, k: int) -> str:
    """The Python that gives the result and the labels on screen."""
    chosen = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in vars(result.options).items()
        if value != getattr(Options(), name)
    }
    if request.keywords.get("columns") is not None:
        chosen["columns"] = list(result.data.columns)
    elif request.keywords.get("exclude") is not None:
        chosen["exclude"] = [name for name, why in result.data.left_out if why == "excluded"]
    arguments = ", ".join(
        [request.origin.code, *(f"{name}={value!r}" for name, value in chosen.items())]
    )
    labels = "result.labels" if k == result.k else f"result.labels_at({k})"
    remark = f"# {request.origin.remark}\n" * bool(request.origin.remark)
    call = f"{remark}result = pk.find_k({arguments})"
    return f"import paretok_widgets as pk\n\n{call}\nlabels = {labels}"
