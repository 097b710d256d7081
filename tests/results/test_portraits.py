"""What the sentences and the suggested names say, checked against the rows themselves."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from scipy.spatial.distance import cdist
from scipy.stats import mannwhitneyu

import paretok_widgets as pk
from paretok_widgets.summaries.leads import deltas
from paretok_widgets.summaries.sampling import sample_of, shuffled_members
from paretok_widgets.tables import Upload

ANSWERS = ["never", "rarely", "sometimes", "often", "always"]
SIDES = {1: "high higher many more late later", -1: "low lower few fewer early earlier"}


def find(data, k, **keywords):
    return pk.find_k(data, k=k, method="thesis", n_sim=3, **keywords)


def customers(seed, n=150):
    """Four groups with random traits, in columns of every kind."""
    rng = np.random.default_rng(seed)
    group = rng.choice(4, n, p=[0.5, 0.3, 0.15, 0.05])

    def around(low, high, scatter):
        return rng.normal(rng.uniform(low, high, 4)[group], scatter)

    return pd.DataFrame(
        {
            "income": np.exp(around(9, 12, 0.2)),
            "debt": around(-50, 80, 20).clip(0),
            "visits": rng.poisson(around(1, 20, 1).clip(0)),
            "joined": around(1995, 2020, 2).round(),
            "phone": (around(-2, 2, 1) > 0).astype(int),
            "region": around(1, 4, 0.4).round().clip(1, 4),
            "reads": np.array(ANSWERS)[around(0, 4, 0.6).round().clip(0, 4).astype(int)],
            "plan": np.array([*"ABC"])[around(0, 2, 0.4).round().clip(0, 2).astype(int)],
            "score": np.where(around(-3, 1, 1) > 0, np.nan, around(0, 9, 1)),
        }
    )


def number(text):
    return (
        ANSWERS.index(text) if text in ANSWERS else float(text.replace(",", "").replace("−", "-"))
    )


def check(phrase, own, others):
    """Work out a phrase's numbers from its words alone."""
    if match := re.fullmatch(r"(\w+) is (.+) for [<>]?(\d+)% \(against [<>]?(\d+)%\)", phrase):
        name, value, *shares = match.groups()
        parts = own[name], others[name]
        if value == "missing":
            marks = [part.isna() for part in parts]
        elif value == "other":
            counts = pd.concat(parts).value_counts()
            marks = [part.map(counts) < 5 for part in parts]
        else:
            marks = [
                part.dropna() == (value if name == "plan" else number(value)) for part in parts
            ]
    else:
        word, name, numbers = re.fullmatch(r"(\w+) (\w+) \((.+)\)", phrase).groups()
        parts = own[name].dropna(), others[name].dropna()
        if word != "medium":
            sign = np.sign(np.sign(np.subtract.outer(*map(np.array, parts))).sum())
            assert word in SIDES[sign].split()
        if numbers.startswith("median"):
            for text, part in zip(numbers.split()[1::2], parts, strict=False):
                assert abs(number(text) - part.median()) <= 0.51 / 10 ** len(text.partition(".")[2])
            return
        span, *shares = re.fullmatch(r"(.+) for [<>]?(\d+)%, against [<>]?(\d+)%", numbers).groups()
        marks = [within(span.split(), part) for part in parts]
    assert [100 * each.mean() for each in marks] == pytest.approx(list(map(int, shares)), abs=1)
    assert marks[0].mean() > marks[1].mean()


def within(span, values):
    match span:
        case [low, "to", high]:
            return values.between(number(low), number(high))
        case [end, "or", way]:
            return values >= number(end) if way == "higher" else values <= number(end)
        case [way, end]:
            return values > number(end) if way == "above" else values < number(end)


def gist(phrase):
    """Its words without their numbers. A range is all that "medium" says, so that stays."""
    return re.split(" for " if phrase.startswith("medium") else r" \(| for ", phrase)[0]


@settings(max_examples=25)
@given(st.integers(0, 10**6), st.integers(2, 8), st.sampled_from(["none", "split", "merge"]))
def test_every_phrase_is_true_and_no_two_clusters_read_alike(seed, k, edit):
    frame = customers(seed)
    result = find(frame, k, roles={"plan": "category"}, scale=True)
    if edit == "split":
        result = result.split(int(result.sizes.argmax()), k=2)
    elif edit == "merge" and k > 2:
        result = result.merge([0, k - 1])
    rows, told = frame.assign(reads=frame["reads"].map(ANSWERS.index)), []
    for each in result.describe():
        claims = [(view.rivals, fact) for view in each.portrait.told for fact in view.facts]
        for rivals, fact in claims + [((), fact) for fact in each.portrait.left_out[:1]]:
            others = np.isin(result.labels, rivals or list({*range(result.k)} - {each.cluster}))
            assert fact.phrase in each.sentence
            check(fact.phrase, rows[result.labels == each.cluster], rows[others])
        told.append(frozenset(gist(fact.phrase) for _, fact in claims))
    assert len(set(told)) == result.k
    assert not any(re.search(r"\(\d+\)$", name) for name in result.names)  # none needs its number


def test_the_strength_of_a_number_is_that_of_mann_and_whitney():
    rng = np.random.default_rng(0)
    labels = rng.choice(3, 60_000, p=[0.9, 0.0995, 0.0005])
    values = rng.poisson(2 + labels).astype(float)
    sample = sample_of(shuffled_members(labels))
    assert len(sample.rows) < 20_000
    for cluster, delta in enumerate(deltas(values[sample.rows], sample)):
        own, others = values[labels == cluster], values[labels != cluster]
        wins = mannwhitneyu(own, others).statistic / len(own) / len(others)
        assert delta == pytest.approx(2 * wins - 1, abs=0.03)


def test_a_large_cluster_is_set_against_the_others_not_against_itself():
    spend = np.r_[np.linspace(9, 11, 190), np.linspace(990, 1010, 10)]
    result = find({"spend": spend}, 2)
    assert "low spend (median 10 against 1,000)" in result.describe()[0].sentence
    assert result.names == ("Low spend", "High spend")


def test_a_few_wild_values_make_no_fact():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.normal(np.repeat([0, 30], 150)), "age": rng.normal(45, 9, 300)})
    frame.loc[:11, "age"] = rng.normal(999, 1, 12)
    result = find(frame, 2, exclude=["age"])
    assert result.profile().loc["age", [0, 1]].max() > 100
    assert "age (" not in repr(result.describe())


def test_left_out_noise_is_seldom_spoken_of():
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(240, 200))).add_prefix("n")
    result = find(frame.assign(x=rng.normal(np.arange(240) % 12 * 50)), 12, columns=["x"])
    assert repr(result.describe()).count("left out") <= 2


@pytest.mark.parametrize("k", [1, 3, 7])
def test_the_clusters_of_one_column_are_named_in_its_terms(k):
    prices = np.random.default_rng(0).normal(np.arange(140) % k * 100, 5)
    result = find({"price": prices}, k)
    medians = pd.Series(prices).groupby(result.labels).median().sort_values()
    names = [result.names[cluster] for cluster in medians.index]
    if k < 7:
        assert names == {1: ["All rows"], 3: ["Low price", "Medium price", "High price"]}[k]
    for median, name in zip(medians, names, strict=True):
        assert "about" not in name or abs(number(name.split()[-1]) - median) < 5
    assert len(set(names)) == k and not any("(" in name for name in names)


def test_the_parts_of_a_split_are_set_against_each_other(nested):
    halves, points, _ = nested
    far = int(halves.labels[points[:, 0].argmax()])
    split = halves.split(far, k=2).rename({2: "New"})
    upper = int(split.labels[points[:, 1].argmax()])
    (lower,) = {far, 2} - {upper}
    sentences = [each.sentence for each in split.describe()]
    assert f"Compared with cluster {lower}: higher x1 (median 312 against 300)" in sentences[upper]
    assert f"Compared with cluster {upper}: lower x1 (median 300 against 312)" in sentences[lower]
    assert "Compared" not in sentences[1 - far] and sentences[2].startswith("Cluster 2 “New” (30")


@pytest.fixture(scope="module")
def two():
    """Which of two groups each row is in, and noise."""
    return np.arange(100) >= 60, np.random.default_rng(0).normal(size=(4, 100))


@pytest.mark.parametrize(
    ("values", "phrase", "name"),
    [
        ((0, 1), "has_phone is 0 for 100% (against 0%)", "No phone"),
        ((1, 2), "has_phone is 1 for 100% (against 0%)", "Has phone 1"),
        (("Yes", "No"), "has_phone is Yes for 100% (against 0%)", "Has phone"),
    ],
)
def test_flags_and_codes_read_as_categories(two, values, phrase, name):
    frame = pd.DataFrame({"has_phone": np.where(two[0], *values[::-1])})
    result = find(frame, 2)
    first = result.describe()[result.labels[0]]
    assert phrase in first.sentence and first.name == name
    assert str(first.rule) == f"has_phone is {values[0]}"


def test_one_fact_is_said_once_and_ids_are_never_described(two):
    later, noise = two
    frame = pd.DataFrame(
        {
            "income": (1000 * (noise[0] + 40 + 30 * later)).round(),
            "visits": (noise[1] + 20 - 12 * later).round(),
            "customer_id": np.arange(100) + 500,
            "store_id": 7 + later,
            "area_id": np.where(later, "007", "012"),
        }
    ).assign(income_after_tax=lambda rows: rows["income"] ** 0.9)
    for keywords in ({}, {"exclude": ["customer_id", "store_id", "area_id"]}):
        result = find(frame, 2, **keywords)
        second = result.describe()[1]
        assert "_id" not in second.sentence and second.sentence.count("income") == 1
        assert re.fullmatch(r"High income( after tax)?, few visits", second.name)


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_money_percentages_and_years_keep_their_form(two, suffix):
    later, noise = two
    cents, rates = (noise[0] * 100 + 1500 + 900 * later).round(2), noise[1] / 100 + 0.1 + later / 5
    years = (noise[2] + 1990 + 20 * later).round()
    rows = list(zip(cents, rates, years, strict=True))
    content = "\n".join(["paid;rate;born", *(f"€{a};{b:.1%};{c:.0f}" for a, b, c in rows)]).encode()
    if suffix == "xlsx":
        workbook, file = Workbook(), io.BytesIO()
        for row in [("paid", "rate", "born"), *rows]:
            workbook.active.append(row)
        for paid, rate, _ in workbook.active.rows:
            paid.number_format, rate.number_format = "[$€-407] #,##0.00", "0.0%"
        workbook.save(file)
        content = file.getvalue()
    result = find(Upload(f"a.{suffix}", content), 2)
    first, own = result.describe()[result.labels[0]], result.labels == result.labels[0]
    assert f"(median €{np.median(cents[own]):,.0f} against €" in first.sentence
    assert re.search(r"low rate \(median 10\.\d% against \d\d\.\d%\)", first.sentence)
    assert f"early born (median {np.median(years[own]):.0f} against 20" in first.sentence
    assert re.fullmatch(r"paid ≤ €\d,\d+|rate ≤ [\d.]+%|born ≤ \d{4}", str(first.rule))


def test_long_questions_are_named_by_the_words_that_differ(two):
    later, noise = two
    ranks = (noise[:2] / 2 + [3 - 2 * later, 1 + 2 * later]).round().clip(0, 4).astype(int)
    questions = [f"How often do you {verb} in this shop?" for verb in ("browse", "buy")]
    result = find(dict(zip(questions, np.array(ANSWERS)[ranks], strict=True)), 2)
    terms = {term for name in result.names for term in name.lower().split(", ")}
    assert {term.partition(" ")[2] for term in terms} <= {"browse", "buy"} and len(terms) > 1


def test_distances_name_a_cluster_after_its_own_rows(nested):
    points, towns = nested[1][:24], [f"T{i}" for i in range(24)]
    result = find(pd.DataFrame(cdist(points, points), towns, towns), 2)
    for cluster, name in enumerate(result.names):
        assert name.startswith("Near T")
        assert {result.labels[int(i)] for i in re.findall(r"T(\d+)", name)} == {cluster}
