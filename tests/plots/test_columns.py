import numpy as np
import pandas as pd
import pytest

import paretok_widgets as pk
from paretok_widgets.plots.columns import column_charts

from .conftest import ANSWERS


def titles(figure):
    return [axes.get_title("left") for axes in figure.axes]


def chart_of(result, name):
    return column_charts(result, [result.data.names.index(name)])[0]


def shares_in(chart):
    """The lengths of the bars over those of their tracks, by category and cluster."""
    tracks, bars = chart.layers
    lengths = [np.diff(part.reshape(-1, 6, 2)[:, :2, 0]).ravel() for part in bars.parts]
    names = [each.text for each in chart.captions if each.side == "start"]
    return pd.DataFrame(np.transpose(lengths) / np.ptp(tracks.parts[0][:2, 0]), names)


def test_outcomes_come_first_and_ids_and_names_never(segments):
    drawn = titles(segments.plot_columns())
    assert drawn[:2] == ["revenue", "churn"]
    assert set(drawn[2:]) == {"spend", "visits", "basket", "happy", "town"}
    for name in ("customer_id", "member_no", "person", "email"):
        with pytest.raises(ValueError, match="ids, names or free text"):
            segments.plot_columns(name)


@pytest.mark.parametrize(("name", "undo"), [("basket", lambda y: y), ("revenue", lambda y: 10**y)])
def test_boxes_stand_at_the_quantiles(customers, segments, name, undo):
    merged = segments.merge([0, 2])
    stems, boxes, medians = chart_of(merged, name).layers
    groups = [customers[name][merged.labels == 0], customers[name][merged.labels == 1]]
    for i, values in enumerate([*groups, customers[name]]):
        low, high = stems.parts[0][3 * i : 3 * i + 2, 1]
        drawn = [low, boxes.parts[i][0, 1], medians.parts[0][3 * i, 1], boxes.parts[i][2, 1], high]
        expected = values.quantile([0.05, 0.25, 0.5, 0.75, 0.95])
        np.testing.assert_allclose(undo(np.array(drawn)), expected)


def test_a_log_scale_says_so_and_its_ticks_are_true(segments):
    y = chart_of(segments, "revenue").y
    assert y.label == "Log scale"
    assert {text: at for at, text in y.ticks.items()}["1k"] == pytest.approx(3)


def test_a_category_of_fewer_than_five_rows_is_pooled(customers, segments):
    towns = customers.town.replace({"Hut": "other", "Igloo": "other"})
    expected = pd.crosstab(towns, segments.labels, normalize="columns", margins=True)
    drawn = shares_in(chart_of(segments, "town"))
    assert drawn.index.tolist() == ["Oslo", "Lima", "Rome", "other"]
    np.testing.assert_allclose(drawn, expected.loc[drawn.index], atol=1e-12)


def test_answers_keep_their_order_and_a_flag_gives_its_rate(customers, segments):
    assert shares_in(chart_of(segments, "happy")).index.tolist() == ANSWERS
    rates = customers.churn.groupby(segments.labels).mean()
    assert any(np.allclose(row[:3], rates) for row in shares_in(chart_of(segments, "churn")).values)


def test_a_wide_table_shows_the_columns_that_differ_and_any_by_name():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(60, 120))).add_prefix("c")
    frame.loc[:29, "c100"] += 40
    result = pk.find_k(frame, k=2, method="thesis", n_sim=3, scale=False)
    figure = result.plot_columns()
    assert len(figure.axes) == 24 and titles(figure)[0] == "c100"
    assert figure.get_suptitle().startswith("24 of 120 columns")
    assert titles(result.plot_columns("c7", frame.columns[2:4], 5)) == ["c7", "c2", "c3", "c5"]
    with pytest.raises(ValueError, match="up to 100 columns"):
        result.plot_columns(frame.columns)
