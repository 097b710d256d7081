"""The Explorer's scene: a result and what was worked out at each k."""

from copy import copy

from ...plots.scene import Scene
from ...report.clusters import card_body, profile
from ...report.outcomes import outcome_section
from ...result import Result
from ...summaries.comparison import label_codes
from ...summaries.names import GivenName
from ...summaries.stability import Stability


class Segments:
    """The result at one k, and what is too slow to work out again on each visit."""

    def __init__(self, result: Result) -> None:
        self.result = result
        self.stability: Stability | None = None
        self.cards: list[str] = []
        self.outcomes = self.profile = ""

    def describe(self) -> Segments:
        """Write the markup of each cluster in words, of their outcomes and of their profile."""
        result = self.result
        self.cards = [card_body(result, each) for each in result.describe()] if result.k > 1 else []
        self.outcomes = outcome_section(result)
        self.profile = profile(result)
        return self


class ExplorerScene(Scene):
    """Made on a worker's thread, so it does at once what the first screen needs."""

    result: Result

    def __init__(self, result: Result) -> None:
        super().__init__(result)
        self._by_k = {result.k: Segments(result).describe()}
        by_use = sorted(result.variables, key=lambda variable: variable.used)
        self.label_columns = [each.name for each in by_use if label_codes(each) is not None]

    def renamed(self, names: tuple[GivenName, ...], k: int) -> ExplorerScene:
        """Return this scene with other names, and with any stability check at `k`."""
        other = copy(self)
        other.result = self.result.with_names(names)
        other._by_k = {}
        other.at(k).stability = self.at(k).stability
        return other

    def at(self, k: int) -> Segments:
        if k not in self._by_k:
            self._by_k[k] = Segments(self.result if k == self.result.k else self.result.at(k))
        return self._by_k[k]
