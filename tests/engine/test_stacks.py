"""Measuring many partitions at once gives what measuring each alone does."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paretok_widgets.graph.valleys import build_hierarchy
from paretok_widgets.kernels.axis import roundness
from paretok_widgets.kernels.stacks import renumber
from paretok_widgets.methods.auto.borders import Clusters
from paretok_widgets.methods.auto.mixtures import kmeans_partitions

seeded = settings(max_examples=25, derandomize=True, deadline=None)


@seeded
@given(st.integers(0, 2**32), st.integers(1, 12))
def test_shared_clusters_are_measured_as_if_each_partition_stood_alone(seed, dim):
    points = np.random.default_rng(seed).normal(size=(60, dim))
    hierarchy = build_hierarchy(points)
    stack = np.vstack([hierarchy.partitions(6)[1:], kmeans_partitions(points, 15)[1:]])
    together = Clusters(points, hierarchy.neighbours, stack)
    alone = [Clusters(points, hierarchy.neighbours, labels[None]) for labels in stack]
    for measure in (Clusters.separation, Clusters.deepest_border):
        assert measure(together) == pytest.approx([measure(each)[0] for each in alone])

    radius = hierarchy.links.radius
    by_point = [
        [roundness(points, radius, np.flatnonzero(labels == own)) for own in labels]
        for labels in stack
    ]
    assert together.roundness(radius) == pytest.approx(np.mean(by_point, axis=1))


@seeded
@given(st.lists(st.lists(st.integers(0, 30), min_size=9, max_size=9), min_size=1))
def test_renumbering_is_factorising(rows):
    stack = np.array(rows)
    assert renumber(stack).tolist() == [len(set(row)) for row in rows]
    assert stack.tolist() == [pd.factorize(np.array(row))[0].tolist() for row in rows]
