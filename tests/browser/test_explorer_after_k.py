"""An analyst's whole job in the Explorer, on one page, checked against the same calls in Python."""

import io

import pandas as pd
import pytest
from playwright.sync_api import expect

from .lab import Drawn, download, press, upload

SHOPS = """
X, y = pk.datasets.blobs(90)
shops = pd.DataFrame(X, columns=["visits", "spend"]).assign(town=np.array(["<i>A", "B", "C"])[y])
w = pk.Explorer(shops, method="thesis", n_sim=5, n_jobs=1).wait()
"""
TABS = ["Stability", "Your labels", "New rows", "Why this k", "Download", "Show code", "Clusters"]


@pytest.fixture(scope="module")
def widget(lab):
    return lab.show(SHOPS)


def open_tab(widget, name):
    widget.locator(".pk-tabs").get_by_role("button", name=name).click()
    expect(widget.locator(".pk-tabs .mod-active")).to_have_text(name)


def test_the_first_screen_says_who_the_clusters_are(lab, widget):
    rules = lab.value("[str(each.rule) for each in w.result.describe()]")
    expect(widget.locator(".pk-card")).to_contain_text(rules)
    expect(widget.locator(".pk-profile")).to_contain_text("town: <i>A")
    with lab.window(1024, 768):
        for part in (".pk-card", ".pk-data"):
            expect(widget.locator(part).first).to_be_in_viewport(ratio=0.9)


def test_a_k_chosen_by_hand_is_marked_on_every_tab_and_fits_a_phone(lab, widget):
    expect(widget.locator(".pk-by-hand")).to_be_hidden()
    k = lab.value("w.k")
    press(widget, "+")
    with lab.window(390, 2400):
        for name in TABS:
            open_tab(widget, name)
            lab.value("bool(w.wait())")
            expect(widget.locator(".pk-by-hand")).to_be_visible()
            lab.settle(widget)
            assert widget.evaluate("e => e.scrollWidth <= e.clientWidth"), name
    press(widget, f"Back to {k}")
    expect(widget.locator(".pk-by-hand")).to_be_hidden()


def test_a_split_is_shown_and_can_be_undone(lab, widget):
    open_tab(widget, "Clusters")
    k = lab.value("w.k")
    widget.get_by_label("into").select_option("3 parts")
    press(widget, "Split")
    expect(widget.locator(".pk-card")).to_have_count(k + 2)
    sizes = lab.value("w.result.whole.split(0, 3).sizes.tolist()")
    lab.until(lambda: Drawn(widget.locator(".pk-data")).sizes == sizes)
    press(widget, "Undo the split")
    expect(widget.locator(".pk-card")).to_have_count(k)


def test_stability_and_a_comparison_reach_the_screen_and_the_report(lab, widget):
    open_tab(widget, "Your labels")
    expect(widget).to_contain_text(lab.value("w.result.compare('town').verdict"))
    expect(widget.locator(".pk-rivals")).to_contain_text("your labels")
    open_tab(widget, "Stability")
    expect(widget.locator(".pk-flow path.line").first).not_to_have_css("fill", "none")
    press(widget, "Check stability")
    open_tab(widget, "Download")  # the check goes on, and joins the report when it ends
    verdict = lab.value("w.wait().result.stability(n_jobs=1, progress=False).k_verdict")
    expect(widget.get_by_text("no stability check")).to_be_hidden()
    assert verdict in download(widget, "Report").decode()
    open_tab(widget, "Stability")
    expect(widget.get_by_text(verdict)).to_be_visible()


def test_new_rows_come_back_labelled(lab, widget):
    open_tab(widget, "New rows")
    known = lab.value("shops[['spend', 'visits']][:1].to_csv(index=False)")
    upload(widget, "june.csv", f"{known}900,900\n".encode(), "Upload new rows")
    expect(widget).to_contain_text("june.csv has 2 rows, of which 1 is novel: data row 2.")
    labelled = pd.read_csv(io.BytesIO(download(widget, "Labelled new rows")))
    assert labelled["cluster"][0] == lab.value("int(w.labels[0])")
    assert labelled["novel"].tolist() == [False, True]
