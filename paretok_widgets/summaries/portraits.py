"""The few facts that tell each cluster from the rest.

A cluster is set against all other rows. The parts of a split are then set against each other, and
so are any clusters that would still read alike.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.special import ndtri

from ..pacing import paced
from .association import ALPHA
from .edits import Split
from .facts import Fact, state
from .leads import Lead, leads
from .longitudes import unwrapped
from .readable import FEWEST_ROWS
from .sampling import Sample, sample_of
from .variables import Variable
from .wording import listed

if TYPE_CHECKING:
    from .clustering import Clustering

Group = tuple[int, ...]

_NOTABLE = 0.3  # a strength that needs no test, in a column that the clusters were made from
_SLIGHT = 0.1  # a smaller one is not worth a word, however certain
_SHARE_OF_BEST = 0.5  # a weaker lead would distract from the cluster's strongest
_ECHO = 0.97  # the correlation from which two columns say the same
_MOST_FACTS = 3  # in a cluster's last view: as many as one sentence can carry
_MOST_EARLIER_FACTS = 2  # in each view before it, which only sets the scene


class View(NamedTuple):
    rivals: Group  # that the cluster is set against; none stands for all
    facts: list[Fact]  # the strongest first

    @property
    def opening(self) -> str:
        """The words that lead up to the facts, if they are not against all other rows."""
        if not self.rivals:
            return ""
        noun = "clusters" if len(self.rivals) > 1 else "cluster"
        return f"Compared with {noun} {listed([str(rival) for rival in self.rivals])}"


class Portrait(NamedTuple):
    views: list[View]  # of the columns used: against all, and then ever closer
    left_out: list[Fact]  # against all; only the first is put into words

    @property
    def told(self) -> list[View]:
        """The views that have something to say. Of a fact that recurs, the closest stays."""
        told: list[View] = []
        for rivals, facts in reversed(self.views):
            said = {fact.gist for view in told for fact in view.facts}
            if new := [fact for fact in facts if fact.gist not in said]:
                told.insert(0, View(rivals, new[: _MOST_EARLIER_FACTS if told else _MOST_FACTS]))
        return told


def portray(result: Clustering) -> list[Portrait]:
    """Return each cluster's portrait, by label."""
    if result.k == 1:
        return [Portrait([], [])]
    everyone = tuple(range(result.k))
    overall = _Comparison(result, everyone)
    portraits = []
    for c in paced(everyone):
        facts = list(islice(overall.facts(c, True, []), _MOST_FACTS))
        left_out = list(islice(overall.facts(c, False, facts), _MOST_FACTS))
        portraits.append(Portrait([View((), facts)], left_out))

    compared = {everyone}
    waiting = _families(result)
    while True:
        if not waiting:
            waiting = {group: group for group in _alike(portraits) if group not in compared}
        if not waiting:
            return portraits
        group, clusters = waiting.popitem()
        if group not in compared:
            closer = _Comparison(result, group)
            for c in clusters:
                facts = list(islice(closer.facts(c, True, []), _MOST_FACTS))
                portraits[c].views.append(View(tuple(r for r in group if r != c), facts))
        compared.add(group)


def _families(result: Clustering) -> dict[Group, Group]:
    """Map the present parts of each split to those of them that no later split divided."""
    latest: dict[int, Group] = {}
    for split in (edit for edit in result.edits if isinstance(edit, Split)):
        inside = np.bincount(result.labels[split.inner.data.kept], minlength=result.k)
        if len(parts := tuple(np.flatnonzero(inside == result.sizes).tolist())) > 1:
            latest |= dict.fromkeys(parts, parts)
    return {parts: tuple(c for c in parts if latest[c] == parts) for parts in latest.values()}


def _alike(portraits: list[Portrait]) -> Iterator[Group]:
    """Yield the groups that have the same facts, and overlap wherever they are called medium."""
    facts = [{fact.gist: fact for view in each.told for fact in view.facts} for each in portraits]
    by_gist = defaultdict(list)
    for cluster, own in enumerate(facts):
        by_gist[frozenset(own)].append(cluster)
    for gists, clusters in by_gist.items():
        overlap = np.ones((len(clusters), len(clusters)), bool)
        for gist in gists:
            low, high = np.transpose([facts[cluster][gist].bulk for cluster in clusters])
            overlap &= (low <= high[:, None]) & (low[:, None] <= high)
        count, parts = connected_components(overlap)
        groups = (tuple(np.array(clusters)[parts == part].tolist()) for part in range(count))
        yield from (group for group in groups if len(group) > 1)


class _Comparison:
    """Each cluster of a group against the rest of it. A sample ranks the columns."""

    def __init__(self, result: Clustering, group: Group) -> None:
        self._result = result
        self._group = group
        self._sample: Sample = sample_of([result.shuffled_members[c] for c in group])
        self._in_group = np.isin(result.labels, group)
        self._leads: dict[str, list[Lead]] = {}
        contrasts = result.contrasts
        columns = result.readable
        self._columns = {}
        self._critical = {}
        for used in (True, False):
            wanted = np.array([t.used == used and t.column in columns for t in contrasts.traits])
            self._columns[used] = contrasts.shortlists(wanted, group)
            # Bonferroni's correction: ALPHA is the chance that luck gives a cluster any fact.
            self._critical[used] = -ndtri(ALPHA / 2 / max(wanted.sum(), 1))

    def facts(self, cluster: int, used: bool, said: list[Fact]) -> Iterator[Fact]:
        """Yield its facts in the columns used, or in the others, that were not `said` already."""
        if not used and self._result.sizes[cluster] < FEWEST_ROWS:
            return
        leading = self._notable(self._group.index(cluster), used)
        if not leading:
            return
        inside = self._result.labels == cluster
        own = np.flatnonzero(inside)  # positions pick rows several times as fast as marks
        others = np.flatnonzero(self._in_group & ~inside)
        traces = [self._trace(fact) for fact in said]
        for variable, lead in leading:
            values = variable.values
            if fact := state(variable, lead, values[own], values[others]):
                trace = self._trace(fact)
                if all(abs(trace @ earlier) < _ECHO for earlier in traces):
                    traces.append(trace)
                    yield fact._replace(is_close=len(self._group) < self._result.k)

    def _notable(self, place: int, used: bool) -> list[tuple[Variable, Lead]]:
        """Return the leads of one cluster that are at least half as strong as its best."""
        found = []
        for name in self._columns[used][place]:
            variable = unwrapped(self._result.readable[name], self._result.labels)
            if name not in self._leads:
                self._leads[name] = leads(variable.take(self._sample.rows), self._sample)
            lead = self._leads[name][place]
            is_sure = lead.strength >= _SLIGHT and lead.z > self._critical[used]
            if is_sure or (used and lead.strength >= _NOTABLE):
                found.append((variable, lead))
        found.sort(key=lambda pair: -round(pair[1].strength, 2))
        best = found[0][1].strength if found else 0
        return [(each, lead) for each, lead in found if lead.strength >= _SHARE_OF_BEST * best]

    def _trace(self, fact: Fact) -> np.ndarray:
        """Return what a fact says of each sampled row. The product of two is their correlation."""
        variable = fact.variable.take(self._sample.rows)
        if fact.side != "is":
            scores = np.unique(variable.values, return_inverse=True)[1]
        elif variable.levels:
            scores = variable.values == variable.levels.index(fact.value)
        else:
            scores = np.isnan(variable.values)
        centred = scores - scores.mean()
        return centred / (np.linalg.norm(centred) or 1)
