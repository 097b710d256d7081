"""What the Explorer shows, offers and advises agrees with what it holds."""

import io
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

import paretok_widgets as pk

from .fonts import CHARACTERS
from .lab import Drawn, chosen, download, press, upload

QUESTIONS = [
    f"How satisfied were you, over the last twelve months, with the {topic}?"
    for topic in ("price in $ or $", "staff", "delivery", "<b>range</b>", "website")
]
SURVEY = f"""
X = pk.datasets.blobs(60)[0]
survey = pd.DataFrame(np.c_[X, X[:, ::-1] ** 2, X.sum(axis=1)], columns={QUESTIONS!r})
w = pk.Explorer(survey, method="thesis", n_sim=5)
"""


@pytest.fixture(scope="module")
def points():
    return pd.DataFrame(pk.datasets.blobs(60)[0], columns=["x", "y"]).round(3)


@pytest.fixture(scope="class")
def survey(lab):
    widget = lab.show(SURVEY)
    press(widget, "Columns and method")
    expect(widget.get_by_label("Scaling")).to_be_visible()
    lab.settle(widget)
    return widget


@pytest.fixture(scope="class")
def empty(lab):
    return lab.show("w = pk.Explorer(method='thesis', n_sim=5); w.settings.toggle.value = True")


def rows_drawn(widget):
    return sum(Drawn(widget.locator(".pk-data")).sizes)


class TestWithASurvey:
    @pytest.mark.parametrize(("menu", "index"), [("Across", 1), ("Scaling", 2)])
    def test_the_box_and_the_selection_go_together(self, lab, survey, menu, index):
        data, box = survey.locator(".pk-data"), survey.locator(".selector .selection")
        press(survey, "Select rows")
        expect(box).to_be_attached()
        lab.settle(survey)
        dots = np.vstack([*Drawn(data).dots.values()])
        lab.drag(dots.min(axis=0) - 3, dots.max(axis=0) + 3)
        expect(data).to_contain_text("60 rows selected")
        expect(box).to_be_visible()
        survey.get_by_label(menu).select_option(index=index)
        expect(box).to_be_hidden()
        expect(data).not_to_contain_text("selected")
        assert lab.value("len(w.wait().selection)") == 0

    def test_long_names_are_told_apart_and_a_menu_sets_one_role(self, lab, survey):
        for question in QUESTIONS:
            label = survey.locator(".pk-role-words", has_text=question)
            expect(label).to_be_visible()
            assert label.evaluate("e => e.scrollWidth <= e.clientWidth")
        options = survey.locator(".pk-across option").all_inner_texts()
        assert "staff?" in options[1] and "delivery?" in options[2]
        survey.locator(".pk-role", has_text="staff").get_by_label("Role").select_option("Outcome")
        others = [question for question in QUESTIONS if "staff" not in question]
        lab.until(lambda: lab.value("w.wait().result.data.columns") == others)
        expect(survey.locator(".pk-unused")).to_contain_text("it describes the clusters")
        expect(survey.get_by_label("Across")).not_to_contain_text("staff")
        lab.until(lambda: chosen(survey, "Across") and chosen(survey, "Up"))

    def test_the_code_on_show_runs_in_the_notebook(self, lab, survey):
        press(survey, "Show code")
        code = survey.locator("pre").inner_text()
        assert "find_k(survey," in code
        lab.value(f"exec({code!r}, globals())")
        assert lab.value("labels.tolist()") == lab.value("w.labels.tolist()")

    def test_the_advice_at_the_edge_has_its_button(self, lab, survey):
        lab.value("bool(w.configure(k_max=2).wait())")
        expect(survey.locator(".pk-verdict")).to_contain_text("raise “Largest k”")
        press(survey, "Look for up to 4 clusters")
        lab.until(lambda: lab.value("len(w.wait().result.run.partitions)") == 4)

    def test_a_long_run_shows_a_bar_that_fills(self, lab, survey):
        lab.value("bool(w.configure(n_sim=20_000))")
        bar = survey.locator(".pk-busy .progress-bar").first
        lab.until(lambda: (box := bar.bounding_box()) and min(box["width"], box["height"]) >= 2)
        press(survey, "Cancel")
        expect(survey).to_contain_text("Cancelled.")

    def test_charts_stack_in_a_narrow_window(self, lab, survey):
        press(survey, "Why this k")
        expect(survey.locator(".pk-evidence")).to_be_visible()
        with lab.window(390, 3000):  # bqplot resizes only the figures in view
            lab.settle(survey)
            frame = survey.bounding_box()
            boxes = [chart.bounding_box() for chart in survey.locator(".pk-chart:visible").all()]
            assert survey.evaluate("e => e.scrollWidth <= e.clientWidth")
        assert len(boxes) == 2 and all(box["width"] > 0.85 * frame["width"] for box in boxes)
        assert all(a["y"] + a["height"] <= b["y"] for a, b in pairwise(boxes))

    def test_closing_frees_every_part(self, lab, survey):
        count = "len(__import__('ipywidgets').widgets.widget._instances)"
        before = lab.value(count)
        widget = lab.show(SURVEY)
        press(widget, "Why this k")
        press(widget, "Compare methods")
        expect(widget).to_contain_text("Default method")
        lab.value("w.close()")
        expect(widget).to_have_count(0)
        assert lab.value(count) == before


class TestWithUploads:
    def test_the_menus_name_the_data_on_show(self, lab, empty, points):
        book = io.BytesIO()
        with pd.ExcelWriter(book) as writer:
            points[:40].to_excel(writer, sheet_name="spring", index=False)
            points[:1].to_excel(writer, sheet_name="notes", index=False)
            points.to_excel(writer, sheet_name="autumn", index=False)
        upload(empty, "seasons.xlsx", book.getvalue())
        lab.until(lambda: rows_drawn(empty) == 40 and chosen(empty, "Sheet") == "spring")
        empty.get_by_label("Sheet").select_option("notes")
        expect(empty.get_by_role("alert")).to_contain_text("too few rows")
        expect(empty.get_by_role("alert")).not_to_contain_text("n_samples")
        expect(empty).to_contain_text("sheet notes, was not opened")
        empty.get_by_label("Scaling").select_option("Keep units")
        expect(empty.get_by_role("alert")).to_have_count(0)
        expect(empty.locator(".pk-file")).to_have_text("seasons.xlsx")
        menus = {"Sheet": "spring", "Decimal mark": "As found", "or try": "an example…"}
        lab.until(lambda: {label: chosen(empty, label) for label in menus} == menus)

        empty.get_by_label("or try").select_option("Iris flowers")
        lab.until(lambda: rows_drawn(empty) == 150)
        expect(empty.locator(".pk-file")).to_be_hidden()
        upload(empty, "points.csv", points.to_csv(index=False).encode())
        lab.until(lambda: rows_drawn(empty) == 60)
        lab.until(lambda: chosen(empty, "or try") == "an example…")

    def test_one_error_shows_at_a_time_until_the_next_step(self, lab, empty):
        upload(empty, "words.csv", b"a,b\nx,y\nz,w\nu,v\n")
        expect(empty.get_by_role("alert")).to_contain_text("no column of numbers")
        upload(empty, "large.csv", b"1,2\n" * 2_600_000)
        expect(empty.get_by_role("alert")).to_contain_text("over the limit of 10 MB")
        expect(empty).not_to_contain_text("words.csv was not opened", use_inner_text=True)
        empty.get_by_label("or try").select_option("Iris flowers")
        lab.until(lambda: rows_drawn(empty) == 150)
        expect(empty.get_by_role("alert")).to_have_count(0)

    def test_the_advice_for_a_file_that_fails_has_its_menu(self, lab, empty, points):
        ratios = points.assign(ratio=[np.inf, *np.linspace(0, 1, 59) ** 2])
        upload(empty, "ratios.csv", ratios.to_csv(index=False).encode())
        expect(empty.get_by_role("alert")).to_contain_text("leave the column out")
        empty.get_by_label("Leave out").select_option("ratio")
        lab.until(lambda: rows_drawn(empty) == 60)
        expect(empty.locator(".pk-file")).to_have_text("ratios.csv")

        upload(empty, "mass.tsv", b"mass\tsize\n1,234\t2\n2,345\t7\n3,456\t4\n9,876\t1\n")
        expect(empty.get_by_role("alert")).to_contain_text("decimal mark")
        empty.get_by_label("Decimals").select_option("Comma")
        lab.until(lambda: rows_drawn(empty) == 4 and chosen(empty, "Decimal mark") == "Comma")

    def test_a_figure_draws_names_in_a_font_that_has_them(self, lab, empty, points):
        """Missing characters all look alike, so swapping them would leave the picture as it is."""
        figures = []
        press(empty, "Download")
        for names in (CHARACTERS, CHARACTERS[::-1]):
            table = points.set_axis([names[:2], names[2:]], axis=1)
            upload(empty, "sizes.csv", table.to_csv(index=False).encode())
            expect(empty.get_by_label("Across")).to_contain_text(names[:2])
            lab.value("bool(w.wait())")
            lab.settle(empty)
            figures.append(download(empty, "Figure"))
        assert figures[0] != figures[1]
