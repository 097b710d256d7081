import re
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import paretok_widgets as pk
from paretok_widgets.plots.grid import Cell
from paretok_widgets.report.markup import Markup, table
from paretok_widgets.report.outcomes import outcome_section
from paretok_widgets.tables import Upload

QUICK = {"method": "thesis", "n_sim": 3}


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


def report_of(result, folder, **keywords):
    """Return the page's markup, without its pictures."""
    result.report(folder / "out.html", stability=False, **keywords)
    return re.sub(r"<img [^>]*>", "", (folder / "out.html").read_text("utf-8"))


def test_the_picture_gives_medians_in_the_users_units(shoppers, result):
    texts = [text.get_text() for text in result.plot().axes[1].texts]
    row = texts[texts.index("spend") + 1 :][:4]
    spend = shoppers["spend"][result.labels >= 0]
    medians = [*spend.groupby(result.labels[result.labels >= 0]).median(), spend.median()]
    assert [cell.split()[-1] for cell in row] == [f"{median:.0f}" for median in medians]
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
    assert all(
        text in page.text for text in [*words, *rules, *segments.notes, "was chosen by hand"]
    )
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


def test_the_report_opens_with_the_table_the_present_clusters_and_their_outcomes(nested, tmp_path):
    _, points, groups = nested
    frame = pd.DataFrame(points, columns=["x", "y"]).assign(
        churn=np.arange(120) // 4 < 5 * groups + 2, paid=[f"${100 * (g + 1)}" for g in groups]
    )
    upload = Upload("my shop.csv", frame.to_csv(index=False).encode())
    roles = {"churn": "outcome", "paid": "outcome"}
    halves = pk.find_k(upload, roles=roles, k=2, scale=False, **QUICK)
    edited = halves.split(0, k=2).split(1, k=2).merge([0, 1]).rename({0: "Loyal"})
    page = report_of(edited, tmp_path, title="Our <segments>")
    opening = page[page.index("<body>") : page.index("<h2>")]
    assert "<h1>Our &lt;segments&gt;</h1>" in opening and "my shop.csv: 120 rows" in opening
    assert "3 clusters, after 2 splits and 1 merge. k = 3 was chosen by hand." in opening
    rows = re.findall(r"<tr>.*?</tr>", opening)[1:-1]
    assert len(rows) == 3 and "Loyal" in rows[0]
    for cluster, row in enumerate(rows):
        own = groups[edited.labels == cluster]
        test = binomtest(frame["churn"][edited.labels == cluster].sum(), len(own))
        low, high = test.proportion_ci(method="wilson")
        assert f"{test.statistic:.0%} <small>({low:.0%} to {high:.0%})" in row
        assert f"<td>{len(own)} <small>" in row and f"<td>${100 * (own.mean() + 1):.0f} " in row
    assert "The rate of churn runs from" in outcome_section(edited)
    assert outcome_section(nested[0]) == ""


def test_the_report_gives_away_no_rare_category_and_no_lone_rows_values(tmp_path):
    groups = np.r_[np.arange(80) % 2, 2]

    def rare(*common):
        """The last row and two others have a category of their own."""
        return np.where(np.isin(np.arange(81), [4, 6, 80]), "Xyzzy", np.array(common)[groups % 2])

    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(81, 2)) + 40 * groups[:, None])
    frame = frame.add_prefix("x").assign(
        used=rare("Oslo", "Lima"),
        unused=rare("Red", "Blue"),
        fate=rare("Stayed", "Left"),
        lone_fate=rare("Well", "Well"),
        ranked=rare("Small", "Large"),
        typed=np.where(
            np.arange(81) == 4, "Xyzzy", np.random.default_rng(1).random(81).astype(str)
        ),
        salary=np.where(groups == 2, 987, 100 + np.arange(81) % 7),
    )
    roles = dict.fromkeys(["fate", "lone_fate", "salary"], "outcome")
    roles |= {"used": "category", "unused": "ignored", "ranked": ["Small", "Large", "Xyzzy"]}
    weights = dict.fromkeys(["used", "ranked", "typed"], 0.01)
    result = pk.find_k(frame, roles=roles, weights=weights, k=3, scale=False, **QUICK)
    assert sorted(result.sizes) == [1, 40, 40] and "Xyzzy" in str(result)
    page = report_of(result, tmp_path, compare="unused")
    assert "xyzzy" not in page.lower() and "987" not in page and "lone_fate:" not in page
    assert all(text in page for text in ("used: other", "fate: other", "Oslo", "Blue", "Large"))


def test_only_a_small_table_has_its_members_listed(tmp_path):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(201, 2)) + 30 * (np.arange(201) % 2)[:, None]
    frame = pd.DataFrame(points, [f"Town {i}" for i in range(201)])
    assert "Members" not in report_of(pk.find_k(frame, k=2, **QUICK), tmp_path)
    result = pk.find_k(frame[:30], k=2, **QUICK)
    lists = re.findall(r'"members">.*?<p class="">(.*?)</p>', report_of(result, tmp_path))
    assert [each.split("; ") for each in lists] == [
        frame.index[:30][result.labels == cluster].tolist() for cluster in (0, 1)
    ]


def test_a_table_escapes_every_cell_that_is_not_marked_as_markup():
    rows = [["<b>", "<b>", Cell("<b>", "#000"), Markup("<i>k</i>")], ["<b>"]]
    markup = table(["<b>", "", "", ""], rows, foot=["<b>", "<b>", "", ""])
    assert markup.count("&lt;b&gt;") == 7 and "<b>" not in markup
    assert "<td><i>k</i></td>" in markup and 'colspan="4"' in markup
