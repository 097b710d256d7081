"""Stability, the flow of rows, and comparison with the user's labels."""

import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from paretok_widgets.plots.flow import flow
from paretok_widgets.plots.palette import colour
from paretok_widgets.summaries.comparison import adjusted_rand, closest_column
from paretok_widgets.summaries.flow import overlaps
from paretok_widgets.summaries.reruns import jaccard

PAIRS = st.lists(st.tuples(st.integers(0, 3), st.integers(0, 4)), min_size=1, max_size=30)


def test_separated_clusters_are_stable_and_slices_of_a_cloud_are_not(result, cloud):
    steps = []
    firm = result.stability(3, progress=lambda *step: steps.append(step))
    loose = cloud.at(4).stability(6)
    assert (firm["jaccard"] > 0.95).all() and loose["jaccard"].mean() < 0.85
    assert firm.k_counts == {3: 3} and next(iter(loose.k_counts)) == 1
    assert (
        "every cluster is very stable" in repr(firm)
        and "3 clusters every time" in firm._repr_html_()
    )
    assert "chosen by hand" in loose.verdict
    assert steps[0] == (0, 3) and steps[-1] == (3, 3)
    assert isinstance(firm, pd.DataFrame) and pickle.loads(pickle.dumps(firm)).k_counts == {3: 3}


def test_a_cancel_stops_a_rerun_midway(result):
    steps = []

    def cancel_soon(*step):
        steps.append(step)
        if len(steps) == 4:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        result.stability(1, progress=cancel_soon)
    assert steps == [(0, 1)] * 4


def test_workers_do_not_change_stability(shoppers):
    result = pk.find_k(shoppers, method="thesis", n_sim=3, k=5)
    one, two = (result.stability(4, n_jobs=n_jobs) for n_jobs in (1, 2))
    assert one.equals(two) and one.k_counts == two.k_counts and one["jaccard"].min() < 1


def test_a_split_is_rerun_as_a_split(nested):
    scores = nested[0].split(0, k=2).stability(4)["jaccard"]
    assert len(scores) == 3 and (scores > 0.95).all()


def test_stability_refuses_what_it_cannot_do(result):
    with pytest.raises(ValueError, match="reruns must be"):
        result.stability(0)
    with pytest.raises(ValueError, match="too few"):
        pk.find_k([[0.5], [1.5], [9.5]], method="thesis", n_sim=3).stability()


@given(PAIRS)
def test_jaccard_and_ari_follow_their_definitions(pairs):
    ours, theirs = np.array(pairs).T
    groups = [set(np.flatnonzero(theirs == label)) for label in set(theirs)]
    for cluster, score in enumerate(jaccard(ours, theirs, 4)):
        rows = set(np.flatnonzero(ours == cluster))
        best = max(len(rows & group) / len(rows | group) for group in groups) if rows else np.nan
        assert score == pytest.approx(best, nan_ok=True)
    assert adjusted_rand(overlaps(ours, theirs)) == pytest.approx(adjusted_rand_score(ours, theirs))


def test_the_flow_charts_bands_are_as_thick_as_the_rows_that_move(cloud):
    bands = flow(cloud.at(3)).layers[0]
    moved = pd.crosstab(cloud.labels_at(3), cloud.labels_at(4))
    for cluster in range(4):
        points = bands.parts[bands.colours.index(colour(cluster))]
        outlines = points.reshape(np.isnan(points[:, 0]).sum(), -1, 2)[:, :-2]
        thickness = [band[0, 1] - band[-1, 1] for band in outlines if 3 < band[0, 0] < 4]
        expected = moved[cluster][moved[cluster] > 0] / 150 * 0.8
        np.testing.assert_allclose(thickness, expected)


def test_compare_takes_a_name_labels_a_shuffled_series_or_a_result(shoppers, result):
    segments, plan = result.at(4), shoppers["plan"]
    kept = segments.labels >= 0
    expected = pd.crosstab(segments.labels[kept], plan[kept].to_numpy())
    for labels in (
        "plan",
        list(plan),
        plan.sample(frac=1, random_state=0),
        plan.astype("category"),
    ):
        found = segments.compare(labels)
        assert found.ari == pytest.approx(adjusted_rand_score(plan[kept], segments.labels[kept]))
        assert found.crosstab.to_dict() == expected.to_dict()
    assert segments.compare(result).ari == pytest.approx(found.ari)


def test_labels_written_as_numbers_are_found_among_the_columns_left_out(shoppers):
    coded = shoppers[["spend", "basket", "salary"]].assign(tier=shoppers["plan"].factorize()[0])
    result = pk.find_k(coded, exclude=["salary", "tier"], method="thesis", n_sim=3, k=3)
    assert closest_column(result) == "tier"


def test_rows_without_a_label_do_not_count(shoppers, result):
    found = result.compare(shoppers["plan"].mask(np.arange(120) < 10))
    assert found.ari == 1 and found.crosstab.to_numpy().sum() == 109
    assert "Left out 10 rows" in found.verdict
    np.testing.assert_allclose(found.objectives, result.compare("plan").objectives)


def test_the_users_partition_is_drawn_where_the_same_candidate_is(result):
    found = result.compare(result.labels_at(5))
    candidate = result.table.loc[5, ["connectivity", "ss_within"]].to_numpy(float)
    (ring,) = [line for line in found.plot().axes[0].lines if line.get_label() == "your labels"]
    np.testing.assert_allclose(ring.get_xydata(), [candidate])


@pytest.mark.parametrize(
    ("labels", "message"),
    [("Plan?", "no column 'Plan\\?'"), ([0, 1], "120 labels"), ([None] * 120, "None of the")],
)
def test_compare_names_the_fault(result, labels, message):
    with pytest.raises(ValueError, match=message):
        result.compare(labels)
