"""Generated documents with planted topics, as a sparse matrix of words."""

import numpy as np
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer


def word_counts(
    n_documents: int = 20_000,
    n_words: int = 10_000,
    n_topics: int = 20,
    *,
    length: int = 120,
    on_topic: float = 0.3,
    seed: int = 0,
) -> tuple[csr_array, np.ndarray]:
    """Return the counts of each word in each document, and each document's topic.

    Words follow Zipf's law. A topic favours a fiftieth of them, some shared with other topics,
    and on average `on_topic` of a document's words come from there. Lengths are log-normal around
    `length`, and the largest topic is about three times the size of the smallest.
    """
    rng = np.random.default_rng(seed)
    shares = np.linspace(1, 3, n_topics)
    topics = rng.choice(n_topics, n_documents, p=shares / shares.sum())
    lengths = np.ceil(length * rng.lognormal(0, 0.5, n_documents)).astype(int)
    document = np.arange(n_documents).repeat(lengths)
    favoured = np.array([rng.permutation(n_words)[: n_words // 50] for _ in range(n_topics)])
    own = favoured[topics[document], _zipf(favoured.shape[1], len(document), rng)]
    focus = rng.beta(10 * on_topic, 10 * (1 - on_topic), n_documents)
    is_own = rng.random(len(document)) < focus[document]
    words = np.where(is_own, own, _zipf(n_words, len(document), rng))
    return csr_array((np.ones(len(words)), (document, words)), (n_documents, n_words)), topics


def tfidf(*shape: int, **keywords: float) -> tuple[csr_array, np.ndarray]:
    """Return `word_counts` weighted by TF-IDF, in rows of length 1, and the topics."""
    counts, topics = word_counts(*shape, **keywords)
    return csr_array(TfidfTransformer().fit_transform(counts)), topics


def _zipf(n_words: int, size: int, rng: np.random.Generator) -> np.ndarray:
    weights = 1 / (np.arange(n_words) + 2.7)  # Mandelbrot's form
    return rng.choice(n_words, size, p=weights / weights.sum())
