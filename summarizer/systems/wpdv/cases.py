"""Tokens as rows of feature values, and the subsets of those values that vote."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.corpus import Document
from summarizer.systems.base import Context
from summarizer.systems.wpdv.background import Background
from summarizer.systems.wpdv.features import FEATURES
from summarizer.systems.wpdv.tokens import Tokens, Values

Subset = tuple[int, ...]  # rising column numbers


class Column(NamedTuple):
    feature: str
    measure: Callable[[Tokens], Values]
    size: int  # values lie below this


class Cases(NamedTuple):
    values: list[NDArray[np.integer]]  # for each column, one for each token
    lengths: NDArray[np.int64]  # tokens in each sentence


class Schema:
    """The columns that a choice of features makes: one for each, and two for the overloaded tag context."""

    def __init__(self, features: Sequence[str], vocabulary: Values) -> None:
        self.features = features
        self.vocabulary = vocabulary
        # Words and tags come first: they are the rarest values, so they rule out the most subsets early.
        ordered = sorted(features, key=lambda name: -(FEATURES[name].size or np.inf))
        self.columns = [
            Column(name, form, FEATURES[name].size or len(vocabulary) + 2)
            for name in ordered
            for form in FEATURES[name].forms
        ]

    def extensions(self, subset: Subset) -> Iterator[Subset]:
        """The subsets with one later column more. Two forms of one feature never meet."""
        used = {self.columns[column].feature for column in subset}
        later = range(subset[-1] + 1 if subset else 0, len(self.columns))
        return ((*subset, column) for column in later if self.columns[column].feature not in used)

    def subsets(self, stem: Subset = ()) -> Iterator[Subset]:
        """Every subset that begins with the stem and is longer, depth first."""
        for subset in self.extensions(stem):
            yield subset
            yield from self.subsets(subset)

    def cases(self, documents: Sequence[Document], background: Background, context: Context) -> Cases:
        """The documents' tokens, in order. The background must include the documents."""
        types = [np.min_scalar_type(column.size) for column in self.columns]
        buffers = [bytearray() for _ in self.columns]  # they grow in place, where joining arrays would copy
        lengths: list[int] = []
        for document in documents:
            context.progress(0, "Computing features")
            tagged = context.annotations.tagged(document)
            tokens = Tokens(tagged, self.vocabulary, background)
            lengths += tagged.lengths
            for column, dtype, buffer in zip(self.columns, types, buffers, strict=True):
                buffer += column.measure(tokens).astype(dtype).tobytes()
        return Cases(list(map(np.frombuffer, buffers, types)), np.array(lengths, np.int64))
