import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.language.stems import content_stems, stem, tokens


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("U.S. well-known $3.50 x_y", "u s well known 3 50 x y"),
        ("“Café’s” ﬁne—ПРИВЕТ ❤️", "café s fine привет"),
        ("cafe\u0301 हिन्दी", "café हिन्दी"),
        ("GPU北京。", "gpu 北 京"),
    ],
)
def test_tokens(text, expected):
    assert tokens(text) == expected.split()


@given(st.text(st.characters(codec="ascii")))
def test_a_foreign_word_leaves_the_others_as_they_were(text):
    assert tokens(f"{text} é") == [*tokens(text), "é"]


def test_stems_are_those_of_rouge():
    words = "was children better studied studies plays movement accidental environmental hopping adoption"
    assert " ".join(map(stem, words.split())) == "was child well study studi plai movem accid environ hop adopt"


def test_stop_words_go_before_stemming():
    assert content_stems("Looking up. He looked. The the first.") == ["look", "first"]
