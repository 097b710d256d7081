"""What the clusters are called. A name that the user gave sticks to its rows, at any k."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..tables.messages import quote
from .edits import check_cluster

_SAME = 0.75  # Jaccard's index from which a cluster keeps its name, though some rows moved
_INSIDE = 0.9  # of some rows must lie within others to be a part of them; borders shift a little
_LONGEST_NAME = 80  # characters, about a line of the report


class GivenName(NamedTuple):
    name: str
    rows: np.ndarray  # marks those of the cluster when it was named


def cluster_names(
    given: Sequence[GivenName], labels: np.ndarray, suggested: Sequence[str]
) -> tuple[str, ...]:
    """Name each cluster like the named rows that it unites, equals or is a part of.

    >>> loyal = GivenName("Loyal", np.array([True, True, False]))
    >>> cluster_names([loyal], np.array([1, 1, 0]), ["Young", "Old"])
    ('Young', 'Loyal')
    >>> cluster_names([loyal], np.array([1, 2, 0]), ["Young", "Old", "Rich"])
    ('Young', 'Loyal: Old', 'Loyal: Rich')
    """
    names = [_inherited(given, labels == c, name) for c, name in enumerate(suggested)]
    uses = Counter(names)
    return tuple(f"{name} ({c})" if uses[name] > 1 else name for c, name in enumerate(names))


def _inherited(given: Sequence[GivenName], rows: np.ndarray, suggested: str) -> str:
    latest_first = given[::-1]
    if same := [each.name for each in latest_first if _jaccard(each.rows, rows) == 1]:
        return same[0] or suggested
    latest_first = [each for each in latest_first if each.name]
    inside = [each for each in latest_first[::-1] if rows[each.rows].mean() >= _INSIDE]
    parts = [a for a in inside if not any(_holds(b.rows, a.rows) for b in inside)]
    if len(parts) > 1 and _jaccard(np.any([each.rows for each in parts], axis=0), rows) >= _SAME:
        return " + ".join(each.name for each in parts)
    if alike := [each.name for each in latest_first if _jaccard(each.rows, rows) >= _SAME]:
        return alike[0]
    if wholes := [each.name for each in latest_first if each.rows[rows].mean() >= _INSIDE]:
        return f"{wholes[0]}: {suggested}"
    return f"{parts[0].name} and others" if parts else suggested


def _holds(whole: np.ndarray, part: np.ndarray) -> bool:
    return bool(whole.sum() > part.sum() and whole[part].mean() >= _INSIDE)


def _jaccard(first: np.ndarray, second: np.ndarray) -> float:
    return float(np.count_nonzero(first & second) / np.count_nonzero(first | second))


def renamed(
    given: Sequence[GivenName], labels: np.ndarray, now: Sequence[str], changes: Any
) -> tuple[GivenName, ...]:
    """Return the given names after some `changes`. An empty one takes a cluster's name back."""
    pairs = changes.items() if isinstance(changes, Mapping) else _by_label(changes, len(now))
    wanted = {check_cluster(cluster, now): _tidied(name) for cluster, name in pairs}
    kept = {c: name for c, name in enumerate(now) if any(name == each.name for each in given)}
    for name, uses in Counter((kept | wanted).values()).items():
        if name and uses > 1:
            raise ValueError(f"Two clusters cannot both be called {quote(name)}.")
    new = [GivenName(name, labels == cluster) for cluster, name in wanted.items()]
    taken = {each.name for each in new} - {""}
    old = [
        each
        for each in given
        if each.name not in taken and all(_jaccard(each.rows, it.rows) < 1 for it in new)
    ]
    return (*old, *new) if any(each.name for each in old + new) else ()


def _by_label(names: Any, k: int) -> list[tuple[int, Any]]:
    if not isinstance(names, list | tuple) or len(names) != k:
        raise ValueError(f'Give a dict such as {{0: "Loyal"}}, or a list of all {k} names.')
    return list(enumerate(names))


def _tidied(name: Any) -> str:
    if not isinstance(name, str | None) or len(name or "") > _LONGEST_NAME:
        raise ValueError(
            f"A name is a text of up to {_LONGEST_NAME} characters, not {quote(name)}."
        )
    return " ".join((name or "").split())
