"""The thesis course on set 13, a blob inside a ring, where its method cuts off a lone point."""

import re
from itertools import combinations

import numpy as np
import pytest

import paretok_widgets as pk

from .test_walkthrough import SET_ONE, turn_to


@pytest.fixture
def ring():
    return pk.Walkthrough(pk.datasets.thesis("13")[0], n_neighbors=25, n_sim=100).wait()


def test_without_a_weak_link_the_hint_names_the_largest_l_that_has_one(ring):
    slider = turn_to(ring, "Links").controls[0]
    hinted = int(re.search(r"Lower <i>L</i> to (\d+)", ring.page.prose)[1])
    for slider.value, has_none in ((hinted + 1, True), (hinted, False)):
        assert (ring.page.drawings[1].title == "0 weak links") == has_none
        assert ("Lower" in ring.page.prose) == has_none
    ring.close()


def test_the_decision_says_that_a_lone_point_is_a_failure(ring):
    turn_to(ring, "Decision")
    assert ring.result.sizes.tolist() == [250, 249, 1]
    for words in ("cluster 2 is only 1 point", "has failed here", "2 clusters, of 250 and 249"):
        assert words in ring.page.prose
    assert "failed" not in pk.Walkthrough(SET_ONE, stage=8, n_sim=20).wait().page.prose


def test_each_cloud_has_a_key_and_a_numbered_disc_that_leads_to_the_data(ring):
    turn_to(ring, "Clouds")
    pile, run = ring.page.drawings[1], ring.result.run
    key = {each.name: each for each in pile.legend()}
    leaders = pile.layers[1].parts[0].reshape(-1, 3, 2)
    assert sorted(int(tag.text) for tag in pile.tags) == run.ks.tolist()
    for tag, leader, tint in zip(pile.tags, leaders, pile.layers[-1].colours, strict=True):
        k = int(tag.text)
        np.testing.assert_allclose(leader[:2], [run.objectives[k - 2], tag.at])
        np.testing.assert_array_equal(key[f"k = {k}"].parts[0], run.cloud(k))
        assert key[f"k = {k}"].colours == [tint]
    for one, other in combinations(pile.to_unit([tag.at for tag in pile.tags]), 2):
        assert np.hypot(*(one - other)) > 0.11
