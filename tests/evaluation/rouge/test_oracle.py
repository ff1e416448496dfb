from hypothesis import given
from hypothesis import strategies as st

from evaluation.rouge.oracle import rouge_oracle
from summarizer.corpus import Budget, Document, Kind, Reference, Sentence, Topic

texts = st.lists(st.sampled_from(["cat", "dogs", "ran", "é", "..."]), min_size=1, max_size=8).map(" ".join)


def chosen(sentences, references, budget):
    topic = Topic("t", (Document("d", tuple(Sentence(n, text) for n, text in enumerate(sentences))),))
    summary = rouge_oracle(topic, [Reference("A", Kind.ABSTRACT, text) for text in references], budget)
    return [pick.number for pick in summary.picks]


def test_it_matches_stems_and_does_not_repeat_itself():
    sentences = ["Rain fell.", "Red foxes jumped.", "Red foxes jumped.", "Old dogs sleep."]
    assert chosen(sentences, ["A red fox jumps. Old dogs bark."], Budget(9)) == [1, 3]


def test_a_bigram_counts_once_for_each_reference_that_has_it():
    assert chosen(["a b", "c d"], ["a b", "c d", "c d"], Budget(2)) == [1]


def test_a_bigram_counts_as_often_as_a_reference_repeats_it():
    assert chosen(["a b", "a b", "a b"], ["a b x a b"], Budget(9)) == [0, 1]


def test_a_short_sentence_does_not_crowd_out_a_much_better_one():
    assert chosen(["a b c", "p q r s t u v x y z"], ["a b c", "p q r s t u v"], Budget(10)) == [1]


def test_without_a_shared_bigram_words_decide_and_then_position():
    sentences = ["This one is far too long to fit.", "The sun rose.", "Foxes hunt."]
    assert chosen(sentences, ["the quick fox"], Budget(3)) == [2]
    assert chosen(sentences, ["..."], Budget(3)) == [1]
    assert chosen(sentences, ["fox"], Budget(1)) == chosen([], ["fox"], Budget(9)) == []


@given(st.lists(texts, max_size=8), st.lists(texts, max_size=3), st.integers(1, 30), st.booleans())
def test_it_keeps_the_budget_in_any_order_of_references(sentences, references, size, in_bytes):
    budget = Budget(size, in_bytes)
    picks = chosen(sentences, references, budget)
    assert sum(len(sentences[n].encode() if in_bytes else sentences[n].split()) for n in picks) <= size
    assert picks == sorted(set(picks)) == chosen(sentences, references[::-1], budget)
