import numpy as np
import pandas as pd
import pytest

import paretok_widgets as pk


def make_shoppers(n, seed):
    """Three plain groups, with an id, categories, dates, gaps and a column to exclude."""
    rng = np.random.default_rng(seed)
    group = np.arange(n) % 3
    frame = pd.DataFrame(
        {
            "email": [f"secret{i}@example.org" for i in range(n)],
            "spend": rng.normal(np.array([200, 900, 500])[group], 25).round(2),
            "visits": rng.normal(np.array([5, 9, 30])[group], 1).round(2),
            "basket": rng.normal(np.array([40, 10, 25])[group], 1.5).round(2),
            "plan": np.array(["Basic", "Gold", "Family"])[group],
            "joined": pd.Timestamp("2020-06-01") + pd.to_timedelta(rng.integers(900, size=n), "D"),
            "salary": 777_000.25 + rng.integers(100, size=n),
        },
        index=pd.Index([f"c{i}" for i in range(n)], name="key"),
    )
    frame.loc[["c4", "c8"], "basket"] = np.nan
    frame.loc["c11", ["spend", "visits"]] = np.nan
    return frame


@pytest.fixture(scope="session")
def shoppers():
    return make_shoppers(120, seed=0)


@pytest.fixture(scope="session")
def newcomers():
    return make_shoppers(300, seed=1)


@pytest.fixture(scope="session")
def result(shoppers):
    return pk.find_k(shoppers, exclude=["salary"], n_sim=19, k_max=6)


@pytest.fixture(scope="session")
def cloud():
    return pk.find_k(np.random.default_rng(0).normal(size=(150, 2)), n_sim=19, k_max=6)


@pytest.fixture(scope="session")
def nested():
    """Two far groups, each of two near ones, cut in two by hand; and the four groups."""
    groups = np.arange(120) % 4
    centres = np.array([[0, 0], [12, 0], [300, 300], [300, 312]])
    points = centres[groups] + np.random.default_rng(0).normal(size=(120, 2))
    return pk.find_k(points, k=2, method="thesis", n_sim=3, scale=False), points, groups
