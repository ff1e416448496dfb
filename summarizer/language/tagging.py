"""spaCy's word-class tagger and entity tagger, on sentences that are already split."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING

from summarizer.downloads import spacy_model

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

# The Penn Treebank tags, as the model knows them.
TAGS = (
    *("$", "''", ",", "-LRB-", "-RRB-", ".", ":", "ADD", "AFX", "CC", "CD", "DT", "EX", "FW", "HYPH", "IN", "JJ"),
    *("JJR", "JJS", "LS", "MD", "NFP", "NN", "NNP", "NNPS", "NNS", "PDT", "POS", "PRP", "PRP$", "RB", "RBR", "RBS"),
    *("RP", "SYM", "TO", "UH", "VB", "VBD", "VBG", "VBN", "VBP", "VBZ", "WDT", "WP", "WP$", "WRB", "XX", "_SP", "``"),
)
COMPONENTS = ("tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner")

# The tokenizer's time grows with the square of a word's length, and the models' memory with a batch's.
WORD = re.compile(r"\S{1,80}")
PIECE_WORDS = 200
BATCH_PIECES = 64


def tags(sentences: Sequence[str]) -> list[list[tuple[str, str]]]:
    """Each sentence as pairs of token and tag."""
    found: list[list[tuple[str, str]]] = [[] for _ in sentences]
    for piece, index in _analysed(sentences, "tok2vec", "tagger"):
        found[index].extend((token.text, token.tag_) for token in piece)
    return found


def entities(sentences: Sequence[str]) -> list[list[str]]:
    """The names, dates and amounts in each sentence."""
    found: list[list[str]] = [[] for _ in sentences]
    for piece, index in _analysed(sentences, "ner"):
        found[index].extend(entity.text for entity in piece.ents)
    return found


def _analysed(sentences: Sequence[str], *components: str) -> Iterator[tuple["Doc", int]]:
    """The sentences in pieces of bounded size, each with the index of its sentence."""
    pieces = [
        (" ".join(words[start : start + PIECE_WORDS]), index)
        for index, words in enumerate(map(WORD.findall, sentences))
        for start in range(0, len(words), PIECE_WORDS)
    ]
    if pieces:
        yield from _pipeline(components).pipe(pieces, as_tuples=True, batch_size=BATCH_PIECES)


@cache
def _pipeline(components: tuple[str, ...]) -> "Language":
    import spacy

    return spacy.load(spacy_model(), exclude=[name for name in COMPONENTS if name not in components])
