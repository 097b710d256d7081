"""A run, mapped back to the user's rows. This is all that a picture needs of a `Result`."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np

from ..methods.run import Run, freeze
from ..options import Options, check_k
from ..tables import Table
from ..tables.messages import Caution
from . import membership, notes, verdict
from .contrasts import Contrasts, contrast
from .edits import Merge, Split, has_merge
from .names import GivenName, cluster_names
from .portraits import Portrait, portray
from .readable import readable
from .sampling import shuffled_members
from .suggestions import suggest_names
from .variables import Variable, read_variables

_SAME_AT_ANY_K = ("variables", "readable", "_far")
_SAME_BY_ANY_NAME = (*_SAME_AT_ANY_K, "labels", "strength", "contrasts", "portraits")


@dataclass(frozen=True, eq=False, repr=False)
class Clustering:
    """Arrays have one entry for each input row, and are read-only."""

    data: Table
    options: Options
    run: Run  # of the whole table
    origin: Split | Merge | None = None  # the last edit
    given_names: tuple[GivenName, ...] = ()

    def __post_init__(self) -> None:
        freeze(tuple(vars(self.run).values()))
        self._check(self.k)

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        """Pickle without the cached arrays, and come back read-only."""
        return type(self), (self.data, self.options, self.run, self.origin, self.given_names)

    def at(self, k: int) -> Self:
        """Return this result at a `k` that is chosen by hand, with no new search.

        After a split, a larger k divides that same cluster further. Any other k undoes a merge.
        """
        k = self._check(k)
        origin = self.origin
        if not origin:
            return self._with(options=replace(self.options, k=k))
        if isinstance(origin, Merge) and k == self.k:
            return self
        if isinstance(origin, Merge) or k <= origin.outer.k:
            other = origin.outer if k == origin.outer.k != self.k else origin.outer.at(k)
            return self._with(options=other.options, origin=other.origin)
        return self._with(origin=origin._replace(inner=origin.inner.at(k - origin.outer.k + 1)))

    def with_names(self, names: tuple[GivenName, ...]) -> Self:
        return self._with(_SAME_BY_ANY_NAME, given_names=names)

    @property
    def steps(self) -> list[tuple[int, Clustering]]:
        """The clustering of all rows, then each cluster that was split with its own."""
        splits = (edit for edit in self.edits if isinstance(edit, Split))
        return [(0, self.whole), *((split.cluster, split.inner) for split in splits)]

    @property
    def edits(self) -> list[Split | Merge]:
        """What was done by hand after the search, first to last."""
        return [*self.origin.outer.edits, self.origin] if self.origin else []

    @property
    def whole(self) -> Clustering:
        """This result before any split or merge."""
        return self.origin.outer.whole if self.origin else self

    @property
    def method(self) -> str:
        return self.options.method

    @property
    def k(self) -> int:
        """The number of clusters; 1 means no cluster structure."""
        if self.origin:
            return self.origin.k
        asked = self.options.k
        return self.run.best_of(asked) if isinstance(asked, range) else asked or self.run.k

    @property
    def best_k(self) -> int:
        """The best k above 1. It equals `k` unless that is 1, or the rows cannot be divided."""
        return self.k if self.k > 1 else self.run.best_k

    @property
    def largest_k(self) -> int:
        """The largest k that `at` and `labels_at` have."""
        return self.origin.largest_k if self.origin else len(self.run.partitions)

    @property
    def by_hand(self) -> bool:
        """Whether the user chose k, or a range that left out the search's answer, or merged."""
        return has_merge(self.edits) or any(
            each.options.k and each.run.k not in each.options.k_range for _, each in self.steps
        )

    @property
    def p_value(self) -> float | None:
        """Against "one cluster". None for the thesis method, which has no test."""
        return self.run.p_value

    @property
    def alternatives(self) -> list[int]:
        """Other k that came near to winning the vote, best first."""
        if isinstance(origin := self.origin, Split):
            return [origin.outer.k - 1 + k for k in origin.inner.alternatives]
        return [k for k in (self.run.k, *self.run.alternatives) if k != self.k]

    @property
    def clear(self) -> bool | None:
        """Whether k is firm, and the data beat every reference too. None for the thesis method."""
        return (
            self.run.clear
            and not has_merge(self.edits)
            and all(each.run.clear and each.k == each.run.k for _, each in self.steps)
        )

    @property
    def at_edge(self) -> bool:
        """Whether k is the largest that was searched, so that there may be more clusters."""
        return any(each.run.at_edge and each.k == each.run.k for _, each in self.steps)

    @cached_property
    def labels(self) -> np.ndarray:
        """0…k-1, and -1 for a row that was left out for lacking half of its values."""
        return self.labels_at(self.k)

    @cached_property
    def sizes(self) -> np.ndarray:
        """The number of rows in each cluster, by label."""
        sizes = np.bincount(self.labels[self.data.kept])
        freeze(sizes)
        return sizes

    @cached_property
    def strength(self) -> np.ndarray:
        """How firmly each row belongs to its cluster, from 0 to 1."""
        by_point = membership.strength(self.run.points, self.labels[self.data.kept][self.run.rows])
        return self._by_row(np.where(self._far, 0.0, by_point[self.run.nearest]), missing=0.0)

    @cached_property
    def outliers(self) -> np.ndarray:
        """Marks the rows that lie far from their cluster. They still carry its label."""
        return self._by_row(self._far, missing=False)

    def labels_at(self, k: int) -> np.ndarray:
        """Return the labels of the candidate with `k` clusters."""
        k = self._check(k)
        if self.origin:
            return self._by_row(self.origin.labels_at(k)[self.data.kept], missing=-1)
        by_point = self.run.partitions[k - 1].astype(np.int64)
        return self._by_row(by_point[self.run.nearest], missing=-1)

    @property
    def verdict(self) -> str:
        """The answer, and the evidence for it."""
        if not self.origin:
            return verdict.sentence(self.run, self.sizes, self.options)
        return verdict.after_edits(
            self.sizes, self.whole.verdict, [edit.told for edit in self.edits]
        )

    @cached_property
    def names(self) -> tuple[str, ...]:
        """By label: the name that the user gave, or else one from what sets the cluster apart."""
        suggested = suggest_names(self.portraits, self.data.columns)
        return cluster_names(self.given_names, self.labels, suggested)

    @property
    def own_names(self) -> tuple[str, ...]:
        """The `names` once the user has given any, and until then none. Exports carry these."""
        return self.names if self.given_names else ()

    def title(self, cluster: int, word: str = "cluster") -> str:
        """Refer to a cluster in a sentence: by its number, and by its name once any was given."""
        return f"{word} {cluster}" + (f" ({self.names[cluster]})" if self.given_names else "")

    @cached_property
    def variables(self) -> list[Variable]:
        """All of the user's columns, in their own units."""
        return read_variables(self.data)

    @cached_property
    def contrasts(self) -> Contrasts:
        """Each cluster against the whole, in all of those columns."""
        return contrast(self.variables, self.labels)

    @cached_property
    def readable(self) -> dict[str, Variable]:
        return readable(self.variables, self.data.kept)

    @cached_property
    def shuffled_members(self) -> list[np.ndarray]:
        """Each cluster's rows in a fixed random order, from which the summaries take samples."""
        return shuffled_members(self.labels)

    @cached_property
    def portraits(self) -> list[Portrait]:
        return portray(self)

    def points(self, rows: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Return some of the labelled rows in the space where distances were measured."""
        return self.run.scaling.transform(self.data.coordinates[rows])

    @property
    def notes(self) -> tuple[str, ...]:
        """Further sentences: the columns and rows used, scaling, outliers and caps."""
        return notes.notes(self.data, self.options, self.run, int(self._far.sum()))

    @property
    def cautions(self) -> tuple[str, ...]:
        """Those of the `notes` that the user should check, as they may call for a change."""
        return tuple(note for note in self.notes if isinstance(note, Caution))

    def __str__(self) -> str:
        return "\n".join([self.verdict, *self.notes])

    __repr__ = __str__

    @cached_property
    def _far(self) -> np.ndarray:
        return membership.far_rows(self.run)

    def _check(self, k: int) -> int:
        last = self.steps[-1][1]
        return check_k(k, self.largest_k, verdict.why_no_more(last.run, last.options))

    def _with(self, carried: tuple[str, ...] = _SAME_AT_ANY_K, **changes: Any) -> Self:
        other = replace(self, **changes)
        vars(other).update({n: vars(self)[n] for n in carried if n in vars(self)})
        return other

    def _by_row(self, complete: np.ndarray, missing: float) -> np.ndarray:
        by_row = np.full(self.data.n_rows, missing, complete.dtype)
        by_row[self.data.kept] = complete
        freeze(by_row)
        return by_row
