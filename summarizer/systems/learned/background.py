"""What the training topics say of each gram: how common it is, and how often it reached their references."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.systems.learned.grams import Keys, find

FEWEST_GROUPS = 2  # a gram of one topic teaches nothing general, and keeping it would give that topic's text away
TOPICS, DOCUMENTS, REFERENCES = range(3)


class Background(NamedTuple):
    keys: Keys  # sorted
    sums: NDArray[np.float64]  # for each key: the topics that hold it, and its shares of their documents and references
    topics: int

    @classmethod
    def of(cls, parts: Sequence["Background"]) -> "Background":
        keys, places = np.unique(np.concatenate([part.keys for part in parts]), return_inverse=True)
        sums = np.concatenate([part.sums for part in parts])
        totals = np.column_stack([np.bincount(places, column, len(keys)) for column in sums.T])
        return cls(keys, totals.astype(np.float64), sum(part.topics for part in parts))

    def common(self) -> "Background":
        kept = self.sums[:, TOPICS] >= FEWEST_GROUPS
        return Background(self.keys[kept], self.sums[kept], self.topics)

    def look_up(self, keys: Keys) -> NDArray[np.float64]:
        places, known = find(self.keys, keys)
        sums = np.zeros((len(keys), 3))
        sums[known] = self.sums[places[known]]
        return sums
