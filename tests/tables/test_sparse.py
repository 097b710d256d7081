import pickle
import traceback
import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse
from scipy.spatial.distance import pdist
from sklearn.metrics import adjusted_rand_score

import paretok_widgets as pk
from benchmarks.documents import tfidf
from paretok_widgets import pacing
from paretok_widgets.tables import Upload, as_table, export_labels

OWN = 40  # words of each topic


def documents(n, width=600, topics=(0, 1, 2), seed=0):
    """Each has 15 words of its topic, which owns a run of columns, and 15 of any."""
    rng = np.random.default_rng(seed)
    truth = rng.choice(topics, n)
    own = OWN * truth[:, None] + rng.integers(OWN, size=(n, 15))
    words = np.hstack([own, rng.integers(width, size=(n, 15))])
    places = np.arange(n).repeat(30), words.ravel()
    return sparse.csr_array((np.ones(words.size), places), (n, width)), truth


def as_frame(matrix, fill=0.0):
    cells = np.where(matrix.toarray(), matrix.toarray(), fill)
    arrays = (pd.arrays.SparseArray(column, fill_value=fill) for column in cells.T)
    return pd.DataFrame(dict(enumerate(arrays))).add_prefix("w")


X, TRUTH = documents(240)
FRAME = as_frame(X).assign(topic=np.array([*"abc"])[TRUTH])


@pytest.fixture(scope="module")
def result():
    return pk.find_k(FRAME)


def test_topics_are_found_and_named_by_their_words(result):
    assert adjusted_rand_score(TRUTH, result.labels) > 0.95
    assert result.data.left_out == (("w559", "constant"), ("topic", "categories"))
    assert result.compare("topic").ari > 0.95
    for each in result.describe():
        topic = TRUTH[each.typical.index[0]]
        assert {int(c.column[1:]) // OWN for c in each.rule.conditions if c.test == ">"} <= {topic}
        assert int(each.sentence.split("high w")[1].split()[0]) // OWN == topic
        assert_array_equal(each.typical.iloc[:, :-1], X[each.typical.index].toarray())


def test_the_profile_is_that_of_the_dense_columns(result):
    dense = pd.DataFrame(X.toarray()).add_prefix("w")
    means = dense.groupby(result.labels).transform("mean")
    profile = result.profile().loc[dense.columns]
    assert_allclose(profile[[0, 1, 2]].T, dense.groupby(result.labels).mean())
    assert_allclose(profile["explained"], (means.var() / dense.var()).fillna(0))


def test_words_at_random_are_one_cluster():
    assert pk.find_k(sparse.random_array((300, 1000), density=0.02, random_state=0)).k == 1


def test_only_distinct_topics_are_compared_by_direction():
    rng = np.random.default_rng(0)
    blends = rng.dirichlet(np.full(10, 3.0), 400) @ rng.dirichlet(np.full(1000, 0.02), 10)
    assert not as_table(sparse.csr_array(rng.poisson(20 * blends))).reduction.directions
    assert as_table(documents(400, topics=range(10))[0]).reduction.directions


@pytest.mark.parametrize(
    "convert",
    [
        sparse.csc_matrix,
        sparse.coo_array,
        as_frame,
        lambda x: as_frame(x, np.nan),
        lambda x: x.toarray(),
    ],
)
def test_every_container_gives_the_same_values(convert, result):
    assert_array_equal(as_table(convert(X)).values, result.data.values)


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "correlation"])
def test_rows_that_span_few_axes_keep_their_distances(metric):
    rng = np.random.default_rng(0)
    patterns = np.kron(np.eye(2), rng.random(150) + 0.5)
    rows = (
        np.vstack([np.eye(2).repeat(9, axis=0) * rng.random((18, 1)), np.ones((2, 2))]) @ patterns
    )
    rows = np.vstack([rows, np.zeros((200, 300))])
    table = as_table(sparse.csr_array(rows), metric=metric, scale=False)
    found = pdist(table.coordinates[:20])
    assert table.reduction
    assert_allclose(
        found if metric == "euclidean" else found**2 / 2, pdist(rows[:20], metric), atol=1e-4
    )


def test_scale_undoes_the_units_of_columns():
    stretched = X @ sparse.diags_array(2.0 ** (np.arange(600) % 9))
    first, second = (as_table(x, metric="euclidean", scale=True) for x in (X, stretched.toarray()))
    assert_allclose(first.values, second.values, atol=1e-4)


def test_a_saved_model_labels_new_rows_in_any_form(result, tmp_path):
    result.save(tmp_path / "topics.paretok")
    model, (new, truth) = pk.load(tmp_path / "topics.paretok"), documents(60, seed=1)
    assert_array_equal(model.predict(FRAME), result.labels)
    labels = model.predict(as_frame(new))
    assert adjusted_rand_score([*TRUTH, *truth], [*result.labels, *labels]) > 0.95
    for form in (
        as_frame(new).sparse.to_dense().iloc[:, ::-1],
        new[:, list(result.data.positions)],
    ):
        assert_array_equal(model.predict(form), labels)
    assert model.novel(as_frame(new)).mean() < 0.2
    assert model.novel(as_frame(documents(30, topics=[7])[0])).mean() > 0.8


def test_a_few_named_columns_are_used_as_they_are():
    assert_array_equal(as_table(FRAME, ["w5", "w3"]).values, X[:, [5, 3]].toarray())


def test_gaps_are_filled_and_infinity_is_refused():
    gappy = X.copy()
    gappy.data[40] = np.nan
    table = as_table(gappy)
    assert np.isfinite(table.values).all()
    assert "Filled 1 missing cell" in table.notes[-1]
    gappy.data[40] = np.inf
    with pytest.raises(ValueError, match=r"infinite value .* row 2"):
        as_table(gappy)


def test_a_large_matrix_is_never_made_dense():
    matrix, _ = documents(3_000, 5_000)
    result = pickle.loads(pickle.dumps(pk.find_k(matrix)))
    assert_array_equal(result.predict(matrix), result.labels)
    tracemalloc.start()
    as_table(matrix)
    result.profile()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40e6  # its cells would take 120 MB
    content, note = export_labels(result.data, result.labels, "csv")
    assert content.decode().split() == ["cluster", *map(str, result.labels)]
    assert "5,000 sparse columns were not written" in note


@pytest.mark.parametrize("format", ["csv", "xlsx", "parquet"])
def test_an_export_without_the_sparse_columns_keeps_every_label(format):
    labels = np.arange(300) % 4 - 1
    content, _ = export_labels(as_table(documents(300, 4_000)[0]), labels, format)
    written = pk.read_table(Upload("out", content))
    assert written.to_dict("list") == {"cluster": labels.tolist()}


def test_the_report_and_the_labelled_rows_have_the_words(result, tmp_path):
    word = result.describe()[0].sentence.split("high ")[1].split()[0]
    result.report(tmp_path / "topics.html", stability=False)
    assert word in (tmp_path / "topics.html").read_text()
    assert_array_equal(result.labelled()[word], FRAME[word])


@pytest.mark.parametrize("data", [X, X.toarray(), Upload("a.csv", b"a,b\n1,2\n3,5\n4,1\n")])
def test_a_listener_can_cancel_while_the_table_is_read(data, monkeypatch):
    def cancel(done, total):
        callers.extend(entry.name for entry in traceback.extract_stack())
        raise InterruptedError

    callers = []
    monkeypatch.setattr(pacing, "_SECONDS", 0)
    with pytest.raises(InterruptedError):
        pk.find_k(data, progress=cancel)
    assert "as_table" in callers


@pytest.mark.parametrize(
    "matrix",
    [tfidf(300, 1_000, 4, on_topic=0.2)[0], X, X.sign()],
    ids=["tf-idf", "counts, whose columns often tie", "presence"],
)
def test_the_order_of_rows_and_columns_changes_nothing(matrix):
    rows, columns = (np.random.default_rng(0).permutation(size) for size in matrix.shape)
    ahead, shuffled = (
        pk.find_k(each, n_sim=19, k_max=12) for each in (matrix, matrix[rows][:, columns])
    )
    assert_array_equal(shuffled.data.values, ahead.data.values[rows])
    assert_array_equal(shuffled.labels_at(12), ahead.labels_at(12)[rows])
    assert_array_equal(shuffled.predict(matrix[:, columns]), ahead.labels)
