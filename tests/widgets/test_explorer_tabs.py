import io
import re
from html import unescape

import numpy as np
import pandas as pd
import pytest

import paretok_widgets as pk

from .driving import QUICK, code_on_show, downloads, files_in, open_tab, send


def test_every_file_marks_a_k_chosen_by_hand(frame, tmp_path):
    explorer = pk.Explorer(frame, k=4, **QUICK).wait()
    page = open_tab(explorer, "Download")
    page.extras.value = True
    files = files_in(explorer, page.links)
    assert len(files) == 4 and all("-k4-chosen-by-hand." in name for name in files)
    table, _, _, model = files.values()
    added = ["cluster", "strength", "outlier", "k_chosen_by_hand"]
    expected = explorer.result.labelled()[added].reset_index(drop=True)
    pd.testing.assert_frame_equal(pd.read_csv(io.BytesIO(table))[added], expected)
    (tmp_path / "model").write_bytes(model)
    assert pk.load(tmp_path / "model").by_hand

    explorer.chooser.back.click()
    assert not any("hand" in name for name in files_in(explorer, page.links))
    assert explorer.result.verdict == pk.find_k(frame, **QUICK).verdict


def test_the_code_follows_splits_checks_and_comparisons():
    X, truth = pk.datasets.blobs(120, k=4)
    frame = pd.DataFrame(X, columns=["x", "y"]).assign(kind=np.array([*"abcd"])[truth])
    explorer = pk.Explorer(frame, **QUICK).wait()
    explorer.k = 2
    splitter = explorer.tabs.pages["Clusters"].editor
    for parts in (3, 2):
        splitter.parts.value = parts
        splitter.split.click()
        explorer.wait()
    assert explorer.k == 5
    explorer.k = 6
    stability = open_tab(explorer, "Stability")
    stability.button.click()
    compared = open_tab(explorer, "Your labels").words.value
    exec(code_on_show(explorer), names := {"data": frame})
    np.testing.assert_array_equal(names["labels"], explorer.labels)
    assert names["stability"].equals(stability.segments.stability)
    assert names["comparison"].verdict in unescape(compared)
    assert names["result"].verdict in unescape(re.sub("<[^>]*>", "", explorer.answer.verdict.value))
    report = unescape(downloads(explorer)["html"].decode())
    assert names["stability"].k_verdict in report and names["comparison"].verdict in report

    for k in (5, 4, 2):
        assert explorer.undo().wait().k == k
    assert explorer.result.origin is None


def test_new_rows_follow_k_and_a_wrong_file_leaves_the_result_alone(frame):
    explorer = pk.Explorer(frame, **QUICK).wait()
    page, new = open_tab(explorer, "New rows"), frame.iloc[::50, ::-1].mul([1, 1, 40], axis=0)
    send(explorer, "wrong.csv", b"a,b\n1,2\n", page)
    assert "have no column" in page.worker.error
    send(explorer, "next.csv", new.to_csv(index=False).encode(), page)
    for k in (2, 4):
        explorer.k = k
        (content,) = files_in(explorer, page.words).values()
        labelled = pd.read_csv(io.BytesIO(content))
        assert labelled["cluster"].tolist() == explorer.result.predict(new, k).tolist()
        assert labelled["novel"].tolist() == [False, False, True]


def test_a_field_takes_whole_numbers_and_falls_back_on_others(frame):
    explorer = pk.Explorer(frame, **QUICK).wait()
    explorer.settings.min_size.value = " 20 "
    assert explorer.wait().result.options.min_size == 20
    explorer.settings.min_size.value = "many"
    with pytest.raises(ValueError, match="min_size must be a whole number"):
        explorer.wait()
    assert explorer.settings.min_size.value == "20"
    explorer.settings.min_size.value = ""
    assert explorer.wait().result.options.min_size is None


def test_one_cloud_says_what_its_vote_means_and_can_be_sliced_by_hand():
    explorer = pk.Explorer(pk.datasets.no_clusters(100)[0], n_sim=19).wait()
    report = downloads(explorer)["html"].decode()
    assert "To divide the rows anyway" in report and "<td>100%</td>" not in report
    assert (
        "how to divide, not whether"
        in open_tab(explorer, "Why this k").candidates.evidence.drawing.note
    )
    assert "Press +" in open_tab(explorer, "Clusters").alone.value
    explorer.k = 2
    assert "slices of one cloud" in explorer.answer.verdict.value
