"""Measures how much of each content unit's wording a summary holds."""

from collections.abc import Callable, Sequence
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from evaluation.pyramid import terms
from evaluation.pyramid.passages import passage_spans
from summarizer.corpus import Scores
from summarizer.judgements import Pyramid
from summarizer.language.similarity import Terms, count_terms

PRIORS = ("unit-agreement", "unit-length")  # these describe the unit alone; the rest grow with what the summary holds


def gather_evidence(pyramid: Pyramid, texts: Sequence[str]) -> dict[str, Scores]:
    """Each feature as a matrix of texts by units. No text's row depends on the other texts.

    A unit's wordings are its label and its contributors. Each is sought in single passages and in the whole text.
    """
    units = _Nested([list(dict.fromkeys([unit.label, *sorted(unit.contributors)])) for unit in pyramid.units])
    summaries = _Nested([[text[start:end] for start, end in passage_spans(text)] or [""] for text in texts])
    fragments = _Overlap(terms.fragments, 0.5, units, summaries)
    words = _Overlap(terms.content_words, 1, units, summaries)
    pairs = _Overlap(terms.word_pairs, 0.5, units, summaries)
    numbers = _Overlap(terms.numbers, 0, units, summaries)

    def best_passage(by_passage: Scores) -> Scores:
        return np.maximum.reduceat(by_passage, summaries.starts)

    def best_wording(by_wording: Scores) -> Scores:
        return np.maximum.reduceat(by_wording, units.starts, axis=1)

    def mean_wording(by_wording: Scores) -> Scores:
        return np.add.reduceat(by_wording, units.starts, axis=1) / units.sizes

    passage_fragments, found_numbers = fragments.in_passages(), numbers.in_summaries()
    every_text = np.ones((len(texts), 1))
    return {
        "unit-agreement": every_text * np.log([max(u.weight, 1) / max(pyramid.models, 1) for u in pyramid.units]),
        "unit-length": every_text * np.log1p(mean_wording(fragments.sizes[None])),
        "fragments-passage": best_passage(best_wording(passage_fragments)),
        "fragments-label": best_passage(passage_fragments[:, units.starts]),
        "fragments-amount": np.log1p(best_passage(mean_wording(passage_fragments * fragments.sizes))),
        "fragments-two-passages": best_passage(mean_wording(fragments.in_neighbouring_passages())),
        "fragments-summary": best_wording(fragments.in_summaries()),
        "words-passage": best_passage(mean_wording(words.in_passages())),
        "words-summary": mean_wording(words.in_summaries()),
        "pairs-summary": mean_wording(pairs.in_summaries()),
        "numbers-found": mean_wording(found_numbers),
        "numbers-not-missed": mean_wording(found_numbers + (numbers.sizes == 0)),
    }


class _Nested:
    """Lists of texts laid end to end: the wordings of units, or the passages of summaries."""

    def __init__(self, lists: Sequence[Sequence[str]]) -> None:
        self.texts = list(chain.from_iterable(lists))
        self.sizes = np.array([len(texts) for texts in lists])
        self.starts = np.cumsum(self.sizes) - self.sizes
        places = np.arange(len(self.texts))
        self.members = _ones(np.repeat(np.arange(len(lists)), self.sizes), places)
        following = np.setdiff1d(places, self.starts)
        self.with_previous = _ones(np.r_[places, following], np.r_[places, following - 1])


class _Overlap:
    """The share of each wording's terms that passages hold, as matrices of passages by wordings.

    A term that many units use tells them apart poorly, so it is divided by their number to the power `rarity`.
    """

    def __init__(self, read: Callable[[str], Terms], rarity: float, units: _Nested, summaries: _Nested) -> None:
        wording_terms = [read(text) for text in units.texts]
        wanted = set(chain.from_iterable(wording_terms))
        passage_terms = [[term for term in read(text) if term in wanted] for text in summaries.texts]
        held = count_terms([*wording_terms, *passage_terms])[1].sign()
        wordings, self._passages = held[: len(wording_terms)], held[len(wording_terms) :]
        wordings.data /= (units.members @ wordings).sign().sum(axis=0)[wordings.indices] ** rarity
        self.sizes: Scores = wordings.sum(axis=1)
        self._weights, self._summaries = wordings.T.tocsr(), summaries

    def in_passages(self) -> Scores:
        return self._shares(self._passages)

    def in_neighbouring_passages(self) -> Scores:
        return self._shares(self._summaries.with_previous @ self._passages)

    def in_summaries(self) -> Scores:
        return self._shares(self._summaries.members @ self._passages)

    def _shares(self, held: csr_array) -> Scores:
        return (held.sign() @ self._weights).toarray() / np.where(self.sizes, self.sizes, 1)


def _ones(rows: NDArray[np.int64], columns: NDArray[np.int64]) -> csr_array:
    return csr_array((np.ones(len(rows)), (rows, columns)))
