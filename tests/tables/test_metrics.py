"""Tables of distances, places on the globe, and rows compared by their shape."""

import json

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.spatial.distance import cdist, pdist
from scipy.stats import circmean
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.pairwise import haversine_distances

import paretok_widgets as pk
from paretok_widgets.cli import main
from paretok_widgets.plots.scene import Scene
from paretok_widgets.preparation import geometry
from paretok_widgets.tables import Upload, as_table

TRUTH = np.arange(90) % 3
NOISE = np.random.default_rng(0).normal(size=(90, 6))
POINTS = 10 * np.eye(3)[TRUTH] + NOISE[:, :3]
DISTANCES = cdist(POINTS, POINTS)
NAMES = [f"site {i}" for i in range(90)]
NAMED = pd.DataFrame(DISTANCES, NAMES, NAMES)


def find_k(data, **keywords):
    return pk.find_k(data, n_sim=19, **keywords)


def towns(*centres):
    latitude, longitude = (np.array(centres)[TRUTH % len(centres)] + 0.05 * NOISE[:, :2]).T
    return pd.DataFrame({"Longitude": (longitude + 180) % 360 - 180, "Latitude": latitude})


def same_groups(labels, truth=TRUTH):
    return adjusted_rand_score(truth, labels) == 1


@pytest.mark.parametrize("landmarks", [1000, 20])
def test_coordinates_keep_the_distances_and_place_new_rows(landmarks, monkeypatch):
    monkeypatch.setattr(geometry, "MOST_LANDMARKS", landmarks)
    table, new = as_table(DISTANCES), cdist(NOISE[:5, 3:], POINTS)
    assert table.coordinates.shape == (90, 3)
    assert_allclose(pdist(table.coordinates), pdist(POINTS), atol=1e-6)
    assert_allclose(cdist(table.geometry.transform(new), table.coordinates), new, atol=1e-6)


@pytest.mark.parametrize(
    "distances",
    [
        DISTANCES,
        DISTANCES.round(),
        cdist(POINTS, POINTS, "cityblock"),
        cdist(
            *[
                np.random.default_rng(0).random((90, 30))
                < 0.05 + 0.8 * np.tile(np.eye(3), 10)[TRUTH]
            ]
            * 2,
            "jaccard",
        ),
    ],
    ids=["exact", "rounded", "Manhattan", "Jaccard"],
)
def test_distances_give_the_clusters_of_their_points(distances):
    result = find_k(distances)
    assert same_groups(result.labels)
    assert any("as distances" in note for note in result.notes)
    assert_array_equal(result.predict(distances[:7]), result.labels[:7])


def test_the_order_of_a_distance_table_changes_nothing():
    order = np.random.default_rng(0).permutation(90)
    expected = as_table(DISTANCES).coordinates[order]
    for shuffled in (DISTANCES[np.ix_(order, order)], NAMED.iloc[order]):
        assert_allclose(as_table(shuffled).coordinates, expected, atol=1e-7)


IDS = np.random.default_rng(0).choice(9000, 90, replace=False)
SAVED = {
    "names": NAMED.to_csv(),
    "header only": NAMED.to_csv(index=False),
    "bare": NAMED.to_csv(index=False, header=False),
    "counted": pd.DataFrame(DISTANCES).to_csv(),
    "ids": pd.DataFrame(DISTANCES, IDS, IDS).to_csv(index_label="id"),
    "names last": NAMED.assign(site=NAMES).iloc[:, [*range(89, -1, -1), 90]].to_csv(index=False),
    "R": NAMED.to_csv(index_label=False),
    "European": NAMED.to_csv(sep=";", decimal=","),
    "lower": NAMED.where(np.tri(90, dtype=bool)).to_csv(),
    "below the diagonal": NAMED.where(np.tri(90, k=-1, dtype=bool)).to_csv(),
    "upper": NAMED.where(np.tri(90, dtype=bool).T).to_csv(),
    "dashes": NAMED.mask(np.eye(90, dtype=bool)).to_csv(na_rep="-"),
}


@pytest.mark.parametrize("form", SAVED)
def test_distances_are_recognised_as_people_save_them(form):
    file = Upload("distances.csv", SAVED[form].encode())
    table = as_table(file)
    assert table.geometry.metric == "precomputed"
    assert_allclose(table.values, DISTANCES)
    _, problems, (part,) = table.schema.read(table.cells)
    assert_allclose(part.coordinates, table.coordinates)
    assert not problems.faults


def test_equal_points_in_a_distance_table_are_not_copied_columns():
    twice = np.vstack([POINTS, POINTS[:5]])
    coordinates = as_table(cdist(twice, twice)).coordinates
    assert_array_equal(coordinates[90:], coordinates[:5])


@pytest.mark.parametrize("data", [DISTANCES, towns((10, 20))])
def test_a_guess_can_be_overruled(data):
    assert_array_equal(as_table(data, metric="euclidean").coordinates, data)


@pytest.mark.parametrize(
    "centres", [[(-17, 180), (-17, 178), (-18, -179)], [(-17, 180), (51, 0), (89.5, 70)]]
)
def test_places_keep_their_distances_across_the_180th_meridian(centres):
    frame = towns(*centres)
    result = find_k(frame)
    assert same_groups(result.labels)
    assert any("Latitude and Longitude as degrees" in note for note in result.notes)
    assert_array_equal(result.predict(frame[::-1][["Latitude", "Longitude"]]), result.labels[::-1])
    arcs = haversine_distances(np.radians(frame[["Latitude", "Longitude"]]))
    ours, chords = cdist(*[result.data.coordinates] * 2), 2 * np.sin(arcs / 2)
    assert_allclose(ours / ours.max(), chords / chords.max(), rtol=0.02)


def test_a_town_on_the_meridian_is_one_cluster_and_is_drawn_as_one():
    frame = towns((-17, 180))
    result = find_k(frame)
    scene = Scene(result)
    assert result.k == 1
    assert [scene.axis_names[i] for i in scene.plane] == ["Longitude", "Latitude"]
    assert_allclose(scene.xy, frame.assign(Longitude=frame.Longitude % 360).iloc[scene.shown])


@pytest.mark.parametrize("west", [-180, 0])
@pytest.mark.parametrize(
    "centres",
    [
        [(51, 10), (35, 140), (40, -100)],
        [(-17, 180), (51, 0), (0, 70)],
        [(-17, 176), (-17, 178), (-18, -179)],
    ],
)
def test_places_are_described_in_the_users_longitudes(centres, west):
    frame = towns(*centres)
    frame["Longitude"] = (frame.Longitude - west) % 360 + west
    result = find_k(frame)
    profile = result.profile().loc["Longitude"]
    assert west <= profile["all"] <= west + 360 and 0.9 < profile["explained"] <= 1
    for each in result.describe():
        inside = result.labels == each.cluster
        mean = circmean(frame.Longitude[inside], west + 360, west)
        assert profile[each.cluster] == pytest.approx(mean, abs=1e-3)
        assert f"{'low' if mean > profile['all'] else 'high'} Longitude" not in each.sentence
        assert_array_equal(frame.eval(str(each.rule).replace("≤", "<=")), inside)


def test_measurements_count_beside_a_place():
    frame = towns((-17, 180)).assign(price=POINTS[:, 0], size=POINTS[:, 1])
    assert same_groups(find_k(frame).labels)


def test_one_place_for_all_rows_is_a_constant():
    table = as_table({"lat": 5.5, "lon": 7.5, "mass": POINTS[:, 0]})
    assert (table.columns, table.geometry.metric) == (("mass",), "euclidean")


def test_a_gap_in_a_place_is_filled_on_its_side_of_the_globe():
    frame = towns((-17, 180)).assign(price=POINTS[:, 0])
    frame.loc[::9, "Longitude"] = np.nan
    assert_allclose(as_table(frame).values[:, 0], 180, atol=0.2)


def test_unnamed_places_are_latitude_first():
    array = towns((-17, 180), (51, 0)).to_numpy()[:, ::-1]
    assert same_groups(pk.ParetoK(metric="haversine", n_sim=19).fit_predict(array), TRUTH % 2)


def test_correlation_ignores_each_rows_level_and_size():
    rng = np.random.default_rng(0)
    shapes = np.sin(np.arange(12) / 2 + 2 * TRUTH[:, None]) + rng.normal(0, 0.15, (90, 12))
    rows = shapes * rng.uniform(1, 50, (90, 1)) + rng.uniform(-500, 500, (90, 1))
    coordinates = as_table(rows, metric="correlation").coordinates
    assert_allclose(pdist(coordinates, "sqeuclidean") / 2, pdist(rows, "correlation"))
    rows[rng.random(rows.shape) < 0.05] = np.nan
    result = find_k(rows, metric="correlation")
    assert same_groups(result.labels)
    assert_array_equal(result.predict(3 * rows + 7), result.labels)


@pytest.mark.parametrize(
    ("data", "metric", "message"),
    [
        (POINTS, "precomputed", "90 rows and 3 columns"),
        (DISTANCES + np.eye(90), "precomputed", "'x0' is 1 from itself"),
        (DISTANCES + np.tri(90, k=-1), "precomputed", "differs each way"),
        (DISTANCES - 9 * (DISTANCES > 0), "precomputed", "is negative"),
        (POINTS, "haversine", "one latitude and one longitude"),
        (towns((10, 120)).to_numpy(), "haversine", "a latitude lies between -90 and 90"),
        (POINTS[:, :2], "correlation", "three or more columns"),
    ],
)
def test_a_table_that_does_not_suit_the_metric_is_refused(data, metric, message):
    with pytest.raises(ValueError, match=message):
        find_k(data, metric=metric)


def test_the_command_line_excludes_and_overrules(tmp_path, capsys):
    path = tmp_path / "towns.csv"
    towns((-17, 180)).assign(year=2020 + TRUTH).to_csv(path, index=False)
    for more, metric, k in (([], "haversine", 1), (["--metric", "euclidean"], "euclidean", 2)):
        assert main([str(path), "--json", "--n-sim", "19", "--exclude", "year", *more]) == 0
        answer = json.loads(capsys.readouterr().out)
        assert (answer["metric"], answer["k"]) == (metric, k)
        assert answer["left_out"] == {"year": "excluded"}


@pytest.mark.parametrize("method", ["auto", "thesis"])
@pytest.mark.parametrize(
    "data", [NAMED, towns((-17, 180), (51, 0), (0, 70))], ids=["distances", "places"]
)
def test_the_widgets_draw_every_geometry(data, method):
    explorer = pk.Explorer(Upload("a.csv", data.to_csv().encode()), method=method, n_sim=19).wait()
    assert same_groups(explorer.result.labels_at(3))
    assert explorer.configure(metric="euclidean").wait().result.data.geometry.metric == "euclidean"
    walkthrough = pk.Walkthrough(data, method=method, n_sim=19).wait()
    for number in range(1, len(walkthrough.stages) + 1):
        walkthrough.stage = number
        assert all(np.isfinite(each.corners).all() for each in walkthrough.wait().page.drawings)
