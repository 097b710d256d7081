from hypothesis import given, settings
from hypothesis import strategies as st

from paretok_widgets.plots.names import abridged

WORDS = st.sampled_from(["how satisfied are you with", "price", "the staff", "満足度は"])


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(WORDS, min_size=1).map(" ".join), unique=True))
def test_names_stay_distinct_and_short_ones_stay_whole(names):
    short = abridged(names)
    assert len(set(short)) == len(names) and all(len(name) <= 40 for name in short)
    assert all(new == old for new, old in zip(short, names, strict=True) if len(old) <= 40)


def test_a_grid_of_questions_keeps_the_words_that_differ():
    parts = [
        (verb, place, thing)
        for verb in ("Satisfied", "Important")
        for place in ("shop", "website")
        for thing in ("price", "staff")
    ]
    names = [f"{a}: on a scale of 1 to 5, the {b}, as it concerns the {c}" for a, b, c in parts]
    for name, words in zip(abridged(names), parts, strict=True):
        assert all(word in name for word in words), name
