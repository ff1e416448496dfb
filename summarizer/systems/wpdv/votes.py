"""From the votes of feature subsets to the probabilities of tokens, and on to the scores of sentences."""

from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.corpus import Scores

# Votes are whole numbers of 1 / UNIT, so that their sum is the same in any order.
# With twelve features, 1,386 subsets of one size can vote, and their sum still fits in 32 bits.
UNIT = 2**21


def margin(extract: Any, other: Any, all_extract: int, all_other: int) -> Any:
    """How far a subset's P(extract) lies above one half, with both classes weighted to the same mass."""
    return np.rint(UNIT * (extract * all_other / (extract * all_other + other * all_extract) - 0.5))


class Votes(NamedTuple):
    """Votes summed by the size of the subset (rows, from 1) and by token (columns), which serves every B and D."""

    margins: NDArray[np.int32]
    voters: NDArray[np.uint16]
    lengths: NDArray[np.int64]  # tokens in each sentence

    @classmethod
    def blank(cls, largest_subset: int, lengths: NDArray[np.int64], order: Literal["C", "F"] = "C") -> "Votes":
        shape = largest_subset, lengths.sum()
        return cls(np.zeros(shape, np.int32, order), np.zeros(shape, np.uint16, order), lengths)

    def total_weights(self, b: float) -> Scores:
        """The weight of each token's voters. The empty subset is one of them: it weighs 1 and favours neither class."""
        return 1 + _weighted_sum(self.voters, b)

    def leanings(self, b: float) -> Scores:
        """Each token's P(extract) less one half."""
        return _weighted_sum(self.margins, b) / (UNIT * self.total_weights(b))

    def sentence_scores(self, b: float, d: float) -> Scores:
        """The extract class's share of each sentence's decisive votes; one half where no token leans either way."""
        leanings = self.leanings(b)
        strengths = abs(leanings) ** d
        extract, total = self.by_sentence(strengths * (leanings > 0)), self.by_sentence(strengths)
        return np.divide(extract, total, out=np.full(len(total), 0.5), where=total > 0)

    def by_sentence(self, values: Scores) -> Scores:
        """Sums over each sentence's tokens."""
        sums = np.zeros(len(self.lengths))
        filled = self.lengths > 0
        sums[filled] = np.add.reduceat(values, (np.cumsum(self.lengths) - self.lengths)[filled])
        return sums


def _weighted_sum(by_size: NDArray[np.integer], b: float) -> Scores:
    """Horner's rule. A matrix product would round equal tokens differently, and so break ties by chance."""
    total = np.zeros(by_size.shape[1])
    for row in by_size[::-1]:
        total += row
        total *= b
    return total
