import numpy as np
import pandas as pd
import pytest

import paretok_widgets as pk

ANSWERS = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]


@pytest.fixture(scope="session")
def customers():
    rng, n = np.random.default_rng(0), 150
    group = np.repeat([0, 1, 2], [70, 50, 30])
    frame = pd.DataFrame(
        {
            "customer_id": 1000 + rng.permutation(n),
            "member_no": 5000 + rng.permutation(n),
            "person": [f"Person {i}" for i in range(n)],
            "email": [f"secret{i}@example.org" for i in range(n)],
            "spend": rng.normal(np.array([200, 900, 500])[group], 25),
            "visits": rng.normal(np.array([5, 9, 30])[group], 1),
            "basket": rng.normal(np.array([40, 10, 25])[group], 1.5),
            "happy": np.array(ANSWERS)[group + rng.integers(3, size=n)],
            "town": rng.permutation(
                ["Oslo"] * 90 + ["Lima"] * 49 + ["Rome"] * 5 + ["Hut"] * 4 + ["Igloo"] * 2
            ),
            "churn": (rng.random(n) < 0.3).astype(int),
            "revenue": rng.lognormal(3 * group, 1),
        }
    )
    frame.loc[[3, 80], "basket"] = np.nan
    return frame


@pytest.fixture(scope="session")
def segments(customers):
    roles = {"churn": "outcome", "revenue": "outcome"}
    exclude = ["member_no", "town", "happy"]
    return pk.find_k(customers, k=3, roles=roles, exclude=exclude, method="thesis", n_sim=3)


@pytest.fixture(scope="session")
def towns():
    """Forty named rows in three groups, in their own units."""
    points = np.random.default_rng(0).normal(size=(40, 2)) + [[0, 0], [20, 0], [0, 40], [0, 0]] * 10
    frame = pd.DataFrame(points, [f"Town {i}" for i in range(40)], ["east", "north"])
    return pk.find_k(frame, k=3, method="thesis", n_sim=3, scale=False), frame
