"""Naming, merging and undoing in the Explorer, and what it takes away from them."""

import io
import re

import numpy as np
import pandas as pd
import pytest

import paretok_widgets as pk

from .driving import QUICK, code_on_show, downloads, files_in, open_tab, send


@pytest.fixture
def shops():
    X, truth = pk.datasets.blobs(120, k=4)
    frame = pd.DataFrame(X, columns=["x", "y"])
    return frame.assign(shop=[f"shop {i}" for i in range(120)], closed=(truth == 0).astype(int))


@pytest.fixture
def explorer(shops):
    explorer = pk.Explorer(**QUICK)
    send(explorer, "my shops.csv", shops.to_csv(index=False).encode())
    return explorer.configure(roles={"closed": "outcome"}).wait()


def clusters(explorer):
    return open_tab(explorer, "Clusters")


def test_every_step_can_be_undone(explorer):
    def screen():
        shown = explorer.wait().shown
        assert shown.labels.tolist() == explorer.labels.tolist()
        names = [card.name.value for card in clusters(explorer).cards.children]
        return shown.labels.tolist(), names, shown.data.columns, explorer.settings.min_size.value

    steps = [
        lambda: setattr(explorer, "k", 4),
        lambda: setattr(clusters(explorer).cards.children[1].name, "value", "<b>Loyal"),
        lambda: clusters(explorer).editor.merge.click(),
        lambda: (
            editor := clusters(explorer).editor,
            setattr(editor.parts, "value", 2),
            editor.split.click(),
        ),
        lambda: explorer.configure(exclude=["y"], min_size=5),
    ]
    screens = [screen()]
    for step in steps:
        step()
        screens.append(screen())
        assert screens[-1] != screens[-2]
    assert "your k of 4, your split, your merge and your names" in explorer.history.notice.value
    for before in reversed(screens[:-1]):
        explorer.undo()
        assert screen() == before
    assert not explorer.history.notice.value


def test_names_and_merges_reach_the_code_and_every_file(explorer, shops, tmp_path, monkeypatch):
    explorer.k = 5
    clusters(explorer).editor.merge.click()
    cards = clusters(explorer).cards.children
    cards[2].name.value = "Loyal"
    cards[3].name.value = "Loyal"
    assert "cannot both be called" in explorer.state.worker.error
    explorer.state.worker.dismiss()
    assert explorer.wait().shown.names[2] == "Loyal" != cards[3].name.value

    monkeypatch.chdir(tmp_path)
    shops.to_csv("my shops.csv", index=False)
    exec(code_on_show(explorer), made := {})
    pd.testing.assert_frame_equal(made["result"].labelled(), explorer.shown.labelled())
    page = open_tab(explorer, "Download")
    page.heading.value = "Our <shops>"
    assert all(name.startswith("my-shops-k4") for name in files_in(explorer, page.links))
    files = downloads(explorer)
    table = pd.read_csv(io.BytesIO(files["csv"]))
    assert set(table.cluster_name[table.cluster == 2]) == {"Loyal"}
    assert b"Our &lt;shops&gt;" in files["html"] and b"Loyal" in files["html"]
    (tmp_path / "m").write_bytes(files["paretok"])
    assert pk.load("m").apply(shops).cluster_name.tolist() == table.cluster_name.tolist()


def test_outcomes_choices_and_moves_are_those_of_the_result(explorer, shops):
    shown = explorer.shown
    assert "closed" in clusters(explorer).outcomes.value
    choices = open_tab(explorer, "Stability").choices
    choices.button.click()
    assert explorer.wait() and shown.segmentations().verdict in choices.words.value.replace(
        "&#x27;", "'"
    )
    page, later = open_tab(explorer, "New rows"), shops.assign(x=shops.x[::-1].to_numpy())
    send(explorer, "june.csv", later.to_csv(index=False).encode(), page)
    page.key.value = "shop"
    assert explorer.wait() and shown.moves(later).verdict in page.words.value


def test_selected_rows_are_shown_and_downloaded(explorer, shops):
    explorer._select(np.array([3, 7]))
    (content,) = files_in(explorer, explorer.selected.words).values()
    rows = pd.read_csv(io.BytesIO(content))
    assert list(rows) == [*shops, "cluster"] and rows.shop.tolist() == ["shop 3", "shop 7"]
    assert rows.cluster.tolist() == explorer.labels[[3, 7]].tolist()
    assert "shop 7" in explorer.selected.words.value


def test_settings_stay_with_their_table(explorer):
    explorer.configure(min_size=20, scale=False).wait().source.examples.value = "Wines"
    options = explorer.wait().shown.options
    assert (options.min_size, options.scale, options.method) == (None, "auto", "thesis")


def test_what_needs_a_look_is_in_view_and_no_keyword_shows(shops):
    flawed = shops.astype(object)
    flawed.loc[4, "x"] = "1.2.3"
    explorer = pk.Explorer(flawed, k_max=2, min_size=3, **QUICK).wait()
    assert "1.2.3" in explorer.answer.cautions.value and "1.2.3" not in explorer.answer.notes.value
    assert "k_max" in explorer.shown.verdict
    assert not re.search("k_max|min_size", explorer.answer.verdict.value)
    assert explorer.chooser.slider.max == 2


def test_columns_that_are_named_like_keywords_keep_their_names():
    frame = pd.DataFrame(pk.datasets.blobs(45)[0], columns=["min_size", "k_max"])
    assert "min_size and k_max" in pk.Explorer(frame, **QUICK).wait().answer.notes.value
