"""The paper's features, each of which gives every token a symbolic value."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.language.tagging import TAGS
from summarizer.systems.wpdv.tokens import TAG_CODES, Tokens, Values


class Feature(NamedTuple):
    forms: tuple[Callable[[Tokens], Values], ...]  # two where the feature is overloaded
    size: int | None  # how many values there can be; None for words
    labels: tuple[str, ...] = ()  # each value in words
    of_sentence: bool = False  # all of a sentence's tokens share the value


def _ranged(
    measure: Callable[[Tokens], NDArray[np.number]], ranges: dict[float, str], *, of_sentence: bool = False
) -> Feature:
    """A number mapped onto ranges, which are given by their lower bounds."""
    bounds = np.array(list(ranges)[1:])
    form = (lambda tokens: bounds.searchsorted(measure(tokens), side="right"),)
    return Feature(form, len(ranges), tuple(ranges.values()), of_sentence)


def _word_at(offset: int) -> Feature:
    return Feature((lambda tokens: tokens.beside(tokens.word, offset),), None)


def _tag_at(offset: int) -> Feature:
    return Feature((lambda tokens: tokens.beside(tokens.tag, offset),), TAG_CODES, ("none", *TAGS))


def _concatenated(*parts: Feature) -> Feature:
    sizes = [len(part.labels) for part in parts]
    form = (lambda tokens: np.ravel_multi_index([part.forms[0](tokens) for part in parts], sizes),)
    return Feature(form, int(np.prod(sizes)))


LENGTHS: dict[float, str] = {1: "1", 2: "2", 3: "3", 4: "4", 5: "5–10", 11: "11–20", 21: "21+"}
DISTANCES: dict[float, str] = {-1: "none", 0: "0", 1: "1", 2: "2–3", 4: "4–7", 8: "8–15", 16: "16+"}
POSITIONS: dict[float, str] = {1: "1", 2: "2–3", 4: "4–7", 8: "8–15", 16: "16–31", 32: "32+"}
RATIOS: dict[float, str] = {0: "0–½", 0.5: "½–1½", 1.5: "1½–2", 2: "2–4", 4: "4–8", 8: "8+"}

_FREQUENCY = _ranged(lambda tokens: tokens.frequency, {1: "1", 2: "2–5", 6: "6–10", 11: "11–20", 21: "21+"})
_SPREAD = _ranged(Tokens.blocks, {1: "1", 2: "2–3", 4: "4–6", 7: "7"})
_BIAS = _ranged(Tokens.bias, {0: "0", 1: "1", 2: "2", 3: "3", 4: "4"})

FEATURES = {
    "token": _word_at(0),
    "previous-distance": _ranged(lambda tokens: tokens.distance(-1), DISTANCES),
    "sentence-length": _ranged(lambda tokens: tokens.sentence_length, LENGTHS, of_sentence=True),
    "tag-context": Feature((lambda tokens: tokens.three_tags(-2), lambda tokens: tokens.three_tags(0)), TAG_CODES**3),
    "token-distribution": _concatenated(_FREQUENCY, _SPREAD, _BIAS),
    "relative-frequency": _ranged(Tokens.relative_frequency, RATIOS),
    "sentence-position": _ranged(lambda tokens: tokens.sentence + 1, POSITIONS, of_sentence=True),
    "previous-token": _word_at(-1),
    "next-token": _word_at(1),
    "token-position": _ranged(Tokens.part_of_sentence, {0: "start", 1: "middle", 2: "end"}),
    "tag": _tag_at(0),
    "previous-tag": _tag_at(-1),
    "next-tag": _tag_at(1),
    "frequency": _FREQUENCY,
    "token-length": _ranged(Tokens.characters, LENGTHS),
    "spread": _SPREAD,
    "next-distance": _ranged(lambda tokens: tokens.distance(1), DISTANCES),
}
