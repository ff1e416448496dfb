import pytest
from hypothesis import given
from hypothesis import strategies as st

from summarizer.language.similarity import Idf
from summarizer.language.wordnet import Word, ancestry, information, senses
from summarizer.systems.fudan.word_similarity import WordSimilarity

WORDS = [
    *(Word(lemma, "n") for lemma in ("car", "automobile", "bus", "bank", "flood", "entity", "oslo", "zzyzx")),
    *(Word(lemma, "v") for lemma in ("flood", "run", "walk", "restrain")),
    *(Word(lemma, "a") for lemma in ("big", "large", "red")),
    Word("1987", ""),
]
texts = st.lists(st.sampled_from(WORDS), max_size=5)


def lin(one, other):
    each = (
        2 * information(shared) / (information(a) + information(b))
        for a in senses(one)
        for b in senses(other)
        for shared in ancestry(a) & ancestry(b)
        if information(shared)
    )
    return 1 if one == other else max(each, default=0)


def by_the_paper(one, other, weight):
    matched = sum(
        weight[word] * max((lin(word, match) for match in there), default=0)
        for here, there in ((one, other), (other, one))
        for word in here
    )
    return matched / (sum(weight[word] for word in one + other) or 1)


@given(st.lists(texts, min_size=1, max_size=4), texts, st.booleans())
def test_similarity_equals_the_papers_formula(sentences, question, weighted):
    idf = Idf.of(sentences)
    weight = dict(zip(WORDS, idf.weights(WORDS) if weighted else [1] * len(WORDS), strict=True))
    similarity = WordSimilarity(sentences, question, idf, weighted)
    assert similarity.to_question == pytest.approx([by_the_paper(each, question, weight) for each in sentences])
    assert similarity.to_sentence(0) == pytest.approx([by_the_paper(each, sentences[0], weight) for each in sentences])


def test_related_words_lie_between_synonyms_and_strangers():
    sentences = [[Word("automobile", "n")], [Word("truck", "n")], [Word("run", "v")]]
    synonym, related, stranger = WordSimilarity(sentences, [Word("car", "n")], Idf(0, {}), False).to_question
    assert 1 == synonym > related > 0.5 > stranger == 0
