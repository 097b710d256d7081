"""The Explorer's scene: a result, the splits that led to it, and what was worked out at each k."""

from typing import NamedTuple

from ...plots.scene import Scene
from ...report.clusters import portraits, profile
from ...result import Result
from ...summaries.comparison import label_codes
from ...summaries.stability import Stability


class Segments:
    """The result at one k, and what is too slow to work out again on each visit."""

    def __init__(self, result: Result) -> None:
        self.result = result
        self.stability: Stability | None = None
        self.portraits = self.profile = ""

    def describe(self) -> Segments:
        """Write the markup of the clusters in words, and of their profile."""
        self.portraits, self.profile = portraits(self.result), profile(self.result)
        return self


class SplitStep(NamedTuple):
    """`scene`, at `k`, had a cluster split into `parts`, or into as many as it has."""

    scene: ExplorerScene
    k: int
    cluster: int
    parts: int | None


class ExplorerScene(Scene):
    """Made on a worker's thread, so it does at once what the first screen needs."""

    result: Result

    def __init__(self, result: Result, split: SplitStep | None = None) -> None:
        super().__init__(result)
        self.split = split
        self._by_k = {result.k: Segments(result).describe()}
        by_use = sorted(result.variables, key=lambda variable: variable.used)
        self.label_columns = [each.name for each in by_use if label_codes(each) is not None]

    def at(self, k: int) -> Segments:
        if k not in self._by_k:
            self._by_k[k] = Segments(self.result.at(k))
        return self._by_k[k]
