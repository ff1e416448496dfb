"""The paper's four ways to compare a sentence with the cluster, the question and another sentence."""

from collections.abc import Sequence
from itertools import chain
from typing import Protocol

from summarizer.corpus import Document, Scores, Topic
from summarizer.language.similarity import Idf, SentenceVectors, Terms
from summarizer.language.stems import content_stems
from summarizer.systems.base import Context
from summarizer.systems.fudan.word_similarity import WordSimilarity
from summarizer.systems.fudan.words import document_words, first_sense, question_words


class Similarity(Protocol):
    """Each of one topic's sentences against something else, from 0 to 1."""

    to_cluster: Scores
    to_question: Scores

    def to_sentence(self, index: int) -> Scores: ...


class Cosine:
    def __init__(self, sentences: Sequence[Terms], question: Terms, idf: Idf) -> None:
        self._vectors = vectors = SentenceVectors(sentences, idf)
        self.to_cluster = vectors.cosines(vectors.centroid())
        self.to_question = vectors.cosines(vectors.vector(question))

    def to_sentence(self, index: int) -> Scores:
        return self._vectors.similarities(index)


class Comparer:
    """One kind of similarity, with a collection's document frequencies."""

    def __init__(self, kind: str, collection: Sequence[Topic], context: Context) -> None:
        self._kind, self._context = kind, context
        self._terms: dict[Document, Sequence[Terms]] = {}
        documents = dict.fromkeys(document for topic in collection for document in topic.documents)
        self._idf = Idf.of([chain.from_iterable(self._sentences(document)) for document in documents])

    def compare(self, topic: Topic) -> Similarity:
        sentences = [terms for document in topic.documents for terms in self._sentences(document)]
        if self._kind == "tfidf":
            return Cosine(sentences, content_stems(topic.question), self._idf)
        question = question_words(topic.question, topic.documents, self._context.annotations)
        if self._kind == "synsets":
            return Cosine(sentences, list(map(first_sense, question)), self._idf)
        return WordSimilarity(sentences, question, self._idf, weighted=self._kind == "weighted-wordnet")

    def _sentences(self, document: Document) -> Sequence[Terms]:
        if document not in self._terms:
            self._context.progress(0, "Reading words")
            self._terms[document] = self._read(document)
        return self._terms[document]

    def _read(self, document: Document) -> Sequence[Terms]:
        if self._kind == "tfidf":
            return [content_stems(sentence.text) for sentence in document.body]
        sentences = document_words(document, self._context.annotations)
        return [list(map(first_sense, words)) for words in sentences] if self._kind == "synsets" else sentences
