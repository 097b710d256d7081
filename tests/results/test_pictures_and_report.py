from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest

import paretok_widgets as pk


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, text):
        self.text += text


def test_the_picture_gives_means_in_the_users_units(shoppers, result):
    texts = [text.get_text() for text in result.plot().axes[1].texts]
    row = texts[texts.index("spend") + 1 :][:4]
    means = [*shoppers["spend"].groupby(result.labels).mean().drop(-1), shoppers["spend"].mean()]
    assert [cell.split()[-1] for cell in row] == [f"{mean:.0f}" for mean in means]
    assert row[result.labels[1]].startswith("▲") and row[result.labels[0]].startswith("▼")
    assert texts.index("Left out of the clustering") < texts.index("plan: Gold")


@pytest.mark.parametrize("k", [2, 35])
def test_all_of_the_pictures_text_lies_inside_it(k):
    names = [f"{'How satisfied were you with ' * 5}part {i}, $all_in$ all?" for i in range(12)]
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(70, 12)) * 1e9, columns=names)
    figure = pk.find_k(frame, method="thesis", n_sim=3, k=k).plot()
    figure.draw_without_rendering()
    for text in figure.axes[1].texts:
        assert all(figure.bbox.contains(*corner) for corner in text.get_window_extent().corners())


def test_the_report_holds_the_whole_job_and_no_id(result, tmp_path):
    segments = result.at(4)
    stability = segments.stability(2)
    segments.report(tmp_path / "out.html", stability=stability)
    page = Page(tmp_path / "out.html")
    rules = [str(each.rule) for each in segments.describe()]
    words = (
        segments.verdict,
        stability.verdict,
        stability.k_verdict,
        segments.compare("plan").verdict,
    )
    assert all(text in page.text for text in [*words, *rules, *segments.notes, "k chosen by hand"])
    assert len(page.links) == 6 and all(link.startswith("data:image/png") for link in page.links)
    assert "secret" not in page.text
    with pytest.raises(ValueError, match="of another result"):
        result.report(tmp_path / "out.html", stability=stability)


def test_the_users_text_stays_text_in_the_report(nested, tmp_path):
    _, points, groups = nested
    texts = ["<script>alert(1)</script>", r"$\nonsense{$", '"><iframe src=x>', "<u>kind", "<em>a"]
    frame = pd.DataFrame(points, [f"{texts[2]}{i}" for i in range(120)], texts[:2])
    frame[texts[3]] = np.array([texts[4], "b"])[groups // 2]
    result = pk.find_k(frame, method="thesis", n_sim=3, k=2)
    result.split(0, k=2).report(tmp_path / "out.html")
    page = Page(tmp_path / "out.html")
    assert all(text in page.text for text in texts)
    assert not page.tags & {"script", "iframe", "u", "em"}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rows", [np.ones((9, 2)), [[0.5], [2.5], [9.5]]], ids=["equal", "three"])
@pytest.mark.parametrize("method", ["auto", "thesis"])
def test_the_least_of_tables_gets_a_report(rows, method, tmp_path):
    result = pk.find_k(rows, method=method, n_sim=19)
    result.report(tmp_path / "out.html")
    assert result.verdict in Page(tmp_path / "out.html").text
