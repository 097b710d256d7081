import re
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_array
from scipy.spatial.distance import pdist
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import paretok_widgets as pk
from paretok_widgets.plots.cluster_map import cluster_map
from paretok_widgets.plots.scene import Scene
from paretok_widgets.summaries.discriminants import discriminants, searched_components

QUICK = {"method": "thesis", "n_sim": 3, "scale": False}


def map_of(result):
    return cluster_map(Scene(result), result)


def told_apart(xy, labels):
    return cross_val_score(KNeighborsClassifier(), xy, labels).mean()


@pytest.fixture(scope="module")
def stacked():
    """Four groups. Two differ only in `height`, along which the rows spread least."""
    centres = np.array([[0, 0, 0], [0, 0, 14], [90, 0, 7], [0, 60, 7]]).repeat(40, axis=0)
    points = centres + np.random.default_rng(0).normal(size=(160, 3))
    return pk.find_k(pd.DataFrame(points, columns=["east", "north", "height"]), k=4, **QUICK)


def test_clusters_that_components_overlay_are_parted(stacked):
    assert told_apart(PCA(2).fit_transform(stacked.data.values), stacked.labels) < 0.85
    chart = map_of(stacked)
    rows = chart.layers[-1].parts
    assert chart.x.label == "Discriminant 1"
    assert told_apart(np.vstack(rows), np.repeat(range(4), [*map(len, rows)])) == 1
    assert stacked.plot().axes[0].get_xlabel() == "Discriminant 1"


def test_components_stay_where_they_part_the_clusters(stacked):
    assert map_of(stacked.at(3)).x.label.startswith("Component 1")
    assert map_of(stacked.merge(stacked.labels[[0, 40]])).x.label.startswith("Component 1")


def test_two_clusters_get_fishers_axis():
    rng, labels = np.random.default_rng(0), np.arange(400) % 2
    points = rng.normal(size=(400, 4)) @ rng.normal(size=(4, 4)) + 6 * labels[:, None]
    ours = points @ discriminants(points, labels).axes[0]
    theirs = LinearDiscriminantAnalysis().fit_transform(points, labels)[:, 0]
    assert abs(np.corrcoef(ours, theirs)[0, 1]) > 0.99


@pytest.mark.parametrize("k", [2, 4, 6])
@pytest.mark.parametrize("shape", [(60, 8), (80, 200), (300, 300)])
def test_slices_of_one_cloud_are_not_taken_to_be_apart(shape, k):
    cloud = np.random.default_rng(0).normal(size=shape)
    components = PCA(searched_components(len(cloud)), random_state=0).fit_transform(cloud)
    slices = KMeans(k, n_init=1, random_state=0).fit_predict(components)
    assert not discriminants(components, slices).needed


def test_even_on_request_random_groups_of_a_wide_cloud_stay_mixed():
    cloud = np.random.default_rng(0).normal(size=(80, 200))
    labels, components = np.arange(80) % 2, PCA().fit_transform(cloud)
    free = components @ discriminants(components, labels).axes.T
    assert told_apart(free, labels) > 0.95  # what the limit is for
    few = components[:, : searched_components(80)]
    assert told_apart(few @ discriminants(few, labels).axes.T, labels) < 0.75


def test_a_component_is_told_by_its_loadings():
    rng = np.random.default_rng(0)
    points = rng.normal(size=(90, 1)) * [0.1, 5, -3, 1] + rng.normal(size=(90, 4))
    result = pk.find_k(pd.DataFrame(points, columns=[*"abcd"]), k=1, **QUICK)
    share = np.square(PCA(1).fit(points).components_[0, 1:3]).sum()
    assert f"Component 1: {share:.0%} from +b, −c." in map_of(result).note


def test_the_axes_of_a_sparse_table_are_told_by_its_own_columns():
    groups = np.arange(120) % 4
    counts = np.random.default_rng(0).poisson(0.02 + (np.arange(300) // 20 == groups[:, None]))
    result = pk.find_k(csr_array(counts), k=4, n_sim=19, k_max=5)
    assert result.data.reduction
    scene = Scene(result)
    across = scene.xy_on(scene.plane_at(4))[:, 0]
    terms = re.findall(r"([+−])x(\d+)", map_of(result).note.splitlines()[0])
    assert len(terms) == 3
    for sign, column in terms:
        assert np.corrcoef(counts[:, int(column)], across)[0, 1] * (1 if sign == "+" else -1) > 0.4


def test_every_cluster_is_numbered_where_they_lie_close(towns):
    result = towns[0].split(0, k=4)
    chart = map_of(result)
    assert [tag.text for tag in chart.tags] == [*"012345"]
    assert pdist(chart.to_unit([tag.at for tag in chart.tags])).min() > 0.059


def test_names_stand_by_their_points_and_cover_no_other():
    names = [f"Town number {i}" for i in range(50)]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(50, 2)), names)
    figure = pk.find_k(frame, k=1, **QUICK).plot()
    figure.draw_without_rendering()
    axes = figure.axes[0]
    texts = [text for text in axes.texts if text.get_text() in names]
    assert 15 < len(texts) < 50
    assert f"{len(texts)} of 50 names fit." in [text.get_text() for text in axes.texts]
    for text in texts:
        assert np.hypot(*(frame - np.array(text.get_position())).T.values).argmin() == names.index(
            text.get_text()
        )
    assert not any(
        a.overlaps(b) for a, b in combinations([t.get_window_extent() for t in texts], 2)
    )
    assert not map_of(pk.find_k(frame.to_numpy(), k=1, **QUICK)).captions
