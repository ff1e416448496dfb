"""Each classic method against its definition, worked out the slow way."""

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.corpus import Budget, Topic
from summarizer.systems import SYSTEMS
from summarizer.systems.base import Context
from tests.topics import document

WORDS = ["dam", "mud", "fog", "oak", "elm", "bay"]  # too short to be stemmed
SENTENCES = st.lists(st.lists(st.sampled_from(WORDS), min_size=2, max_size=5), min_size=2, max_size=6)


def summarize(name, documents, words=100, query="", **settings):
    topic = Topic("t", tuple(document(str(n), *texts) for n, texts in enumerate(documents)), query=query)
    system = SYSTEMS[name](SYSTEMS[name].parameter_model(**settings))
    return system.select(topic, system.assess(topic, Context([topic])), Budget(words))


def steps(name, sentences):
    """Each pick, with the picks before it and the sentences that were left."""
    order = [pick.number - 1 for pick in summarize(name, [map(" ".join, sentences)]).picks]
    assert len(order) == len(sentences)
    picks = [sentences[index] for index in order]
    return [(pick, picks[:turn], picks[turn:]) for turn, pick in enumerate(picks)]


def probabilities(sentences):
    counts = Counter(word for sentence in sentences for word in sentence)
    return {word: count / counts.total() for word, count in counts.items()}


def cosine(a, b):
    """All the sentences are in one document, so every word has the same IDF."""
    a, b = Counter(a), Counter(b)
    return sum(a[word] * b[word] for word in a) / math.hypot(*a.values()) / math.hypot(*b.values())


def page_rank(weights):
    count = len(weights)
    moves = np.array([row / row.sum() if row.any() else np.full(count, 1 / count) for row in np.array(weights, float)])
    return np.linalg.solve(np.eye(count) - 0.85 * moves.T, np.full(count, 0.15 / count))


@given(SENTENCES)
def test_kl_takes_the_sentence_that_leaves_the_least_divergence(sentences):
    target = probabilities(sentences)

    def divergence(extract):
        counts = Counter(word for sentence in extract for word in sentence)
        total = counts.total() + 0.05 * len(target)
        return sum(p * math.log(p * total / (counts[word] + 0.05)) for word, p in target.items())

    for pick, before, left in steps("kl", sentences):
        assert divergence([*before, pick]) == pytest.approx(min(divergence([*before, other]) for other in left))


@given(SENTENCES)
def test_sumbasic_takes_the_best_sentence_with_the_likeliest_word(sentences):
    chances = probabilities(sentences)

    def merit(sentence):
        return max(map(chances.get, sentence)), np.mean([chances[word] for word in sentence])

    for pick, _, left in steps("sumbasic", sentences):
        assert merit(pick) == pytest.approx(max(map(merit, left)))
        chances.update({word: chances[word] ** 2 for word in pick})


@given(SENTENCES)
def test_mmr_weighs_relevance_against_the_nearest_pick(sentences):
    everything = [word for sentence in sentences for word in sentence]
    for pick, before, left in steps("mmr", sentences):
        margins = [0.7 * cosine(s, everything) - 0.3 * max((cosine(s, b) for b in before), default=0) for s in left]
        assert margins[left.index(pick)] == pytest.approx(max(margins))


@given(SENTENCES, st.booleans())
def test_lexrank_is_page_rank_over_cosines(sentences, continuous):
    cosines = np.array([[cosine(a, b) for b in sentences] for a in sentences])
    scores = summarize("lexrank", [map(" ".join, sentences)], continuous=continuous, threshold=0.123).scores
    assert np.allclose(scores, page_rank((cosines > 0.123) * (cosines if continuous else 1)))


@given(SENTENCES)
def test_textrank_is_page_rank_over_shared_words(sentences):
    weights = np.array([[len({*a} & {*b}) / math.log(len(a) * len(b)) for b in sentences] for a in sentences])
    np.fill_diagonal(weights, 0)
    assert np.allclose(summarize("textrank", [map(" ".join, sentences)]).scores, page_rank(weights))


def test_centroid_adds_its_three_features_and_penalises_overlap():
    summary = summarize("centroid", [["dam mud", "dam mud", "fog oak"]], words=4)
    assert summary.scores == pytest.approx([1 + 1 + 1, 1 + 2 / 3 + 1, 0.5 + 1 / 3 + 0])
    assert summary.text == "dam mud\nfog oak"


def test_coverage_counts_documents_where_enough_agree_and_else_sentences():
    agreed, repeated = " ".join(f"a{n}" for n in range(22)), " ".join(f"b{n}" for n in range(22))
    assert summarize("coverage", [[repeated] * 5, [agreed], [agreed], [agreed]], words=22).text == agreed
    assert summarize("coverage", [[agreed, repeated, repeated]], words=22).text == repeated


@pytest.mark.parametrize("name", ["centroid", "lexrank", "textrank", "sumbasic", "kl", "mmr", "coverage"])
def test_a_question_steers_the_extract(name):
    documents = [["dam mud"], ["fog oak"], ["dam mud"], ["fog oak"], ["dam mud"]]
    assert summarize(name, documents, 2, "Any fog on the oak?").text == "fog oak"
    assert summarize(name, documents, 2, "Any fog on the oak?", use_question=False).text == "dam mud"
