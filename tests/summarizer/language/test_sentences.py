import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.language.sentences import split_dateline, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Gov. Reyle met Dr. P.W. Tal at 6 p.m. on Jan. 5.", "They spoke."],
        ["The U.S. Navy left the U.S.", "The ship was late."],
        ["``Is it safe?'' she asked.", "``It is.''", "He left."],
        ['"Go!" he said.', "Profit rose 2.5 percent at Corvane Inc. last year."],
        ["a levee failed .", "did the town flood ?", "it did ."],
    ],
)
def test_abbreviations_and_quotations(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_break_ends_a_sentence_unless_the_text_is_wrapped():
    assert split_sentences("crews struck\nships stayed in") == ["crews struck", "ships stayed in"]
    wrapped = (
        "Flood\nThe levee beside the old grain terminal gave way shortly before\ndawn, flooding the town of\nOrle."
    )
    assert [len(sentence.split()) for sentence in split_sentences(wrapped)] == [1, 17]


def test_each_row_of_a_table_stands_alone():
    table = "The harvest fell in both of the valleys last year\nCalder    40    12\nOrle    31    30\nPrices rose."
    assert split_sentences(table, wrapped=True)[1:] == ["Calder 40 12", "Orle 31 30", "Prices rose."]


@pytest.mark.parametrize(
    "dateline", ["LIMA, Peru (AP) --", "NEW YORK (AP) _", "ULAN BATOR, April 4 (Xinhua) -", "FORT WORTH, Texas --", ""]
)
def test_datelines(dateline):
    text = "Generation X -- a large one -- is growing old."
    assert split_dateline(f"{dateline} {text}".strip()) == (dateline, text)


@given(
    st.lists(st.sampled_from(["Mr.", "U.S.", "It", "rained", "5.", '"Oh!"', "...", "\n", "\n\n", "\t"])), st.booleans()
)
def test_no_word_is_lost_or_moved(words, wrapped):
    text = " ".join(words)
    sentences = split_sentences(text, wrapped=wrapped)
    assert [c for c in "".join(sentences) if c.isalnum()] == [c for c in text if c.isalnum()]
    assert all(sentence == " ".join(sentence.split()) != "" for sentence in sentences)
