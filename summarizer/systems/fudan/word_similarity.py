"""Sentence similarity from word similarity: each word of either sentence is matched with its nearest in the other."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from summarizer.corpus import Scores
from summarizer.language import wordnet
from summarizer.language.similarity import Idf, Terms, Vector, count_terms, dense_row
from summarizer.language.wordnet import Word

CENTROID_WORDS = 25


class WordSimilarity:
    """One topic's sentences. Where `weighted`, each word counts by its TF-IDF weight; otherwise all count alike."""

    def __init__(self, sentences: Sequence[Terms], question: Terms, idf: Idf, weighted: bool) -> None:
        vocabulary, counts = count_terms([*sentences, question])
        self._lin = Lin(list(vocabulary))  # type: ignore[arg-type]
        rarity = idf.weights(vocabulary)
        centroid = counts[:-1].sum(axis=0) * rarity
        centroid[np.argsort(-centroid, kind="stable")[CENTROID_WORDS:]] = 0
        if weighted:
            counts.data *= rarity[counts.indices]
        self._weights = counts[:-1]
        self.to_cluster = self._to(centroid if weighted else np.sign(centroid))
        self.to_question = self._to(dense_row(counts, len(sentences)))

    def to_sentence(self, index: int) -> Scores:
        return self._to(dense_row(self._weights, index))

    def _to(self, text: Vector) -> Scores:
        """Each sentence's similarity with a text, which is given as a weight for each word."""
        weights = self._weights
        filled = np.diff(weights.indptr) > 0
        matched = np.zeros(len(filled))
        nearest_in_text = np.zeros(len(text))
        for word in np.flatnonzero(text).tolist():
            similarities = self._lin.similarities(word)
            nearest_in_text = np.maximum(nearest_in_text, similarities)
            nearest_in_sentence = np.maximum.reduceat(similarities[weights.indices], weights.indptr[:-1][filled])
            matched[filled] += text[word] * nearest_in_sentence
        total = weights.sum(axis=1) + text.sum()
        return np.minimum((matched + weights @ nearest_in_text) / np.where(total > 0, total, 1), 1)


class Lin:
    """Lin's similarity between the nearest senses of two words: 2 IC(shared concept) / (IC(one) + IC(other)).

    Beneath any shared concept, the sense with the least information is the nearest. So words are compared through
    the concepts above them, and no table of all pairs is needed.
    """

    def __init__(self, words: Sequence[Word]) -> None:
        from scipy.sparse import csr_array

        above = [_concepts_above(word) for word in words]
        columns = {concept: column for column, concept in enumerate(dict.fromkeys(chain.from_iterable(above)))}
        self._information = np.array([information for _, information in columns])
        entries = [least for each in above for least in each.values()], [columns[key] for each in above for key in each]
        starts = np.cumsum([0, *map(len, above)])
        self._by_word = csr_array((*entries, starts), shape=(len(words), len(columns)), dtype=np.float64)
        self._by_concept = self._by_word.tocsc()

    def similarities(self, word: int) -> Vector:
        """One word's similarity with each."""
        by_word, by_concept = self._by_word, self._by_concept
        best = np.zeros(by_word.shape[0])
        own = slice(*by_word.indptr[word : word + 2])
        for concept, least in zip(by_word.indices[own].tolist(), by_word.data[own].tolist(), strict=True):
            beneath = slice(*by_concept.indptr[concept : concept + 2])
            others = by_concept.indices[beneath]
            best[others] = np.maximum(best[others], 2 * self._information[concept] / (least + by_concept.data[beneath]))
        best[word] = 1
        return best


@lru_cache(maxsize=1 << 14)
def _concepts_above(word: Word) -> dict[tuple[str, float], float]:
    """From each concept, with its information, to the least information among the word's senses beneath it."""
    return {
        (concept.name(), wordnet.information(concept)): wordnet.information(sense)
        for sense in sorted(wordnet.senses(word), key=wordnet.information, reverse=True)
        for concept in wordnet.ancestry(sense)
        if wordnet.information(concept) > 0
    }
