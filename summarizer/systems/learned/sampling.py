"""Bounds the rows that one fit sees, and so its time and memory, however large the training collection."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.corpus import Scores

Matrix = NDArray[np.float32]
MOST_ROWS = 40_000


class Rows(NamedTuple):
    features: Matrix
    rates: Scores  # what is to be predicted
    weights: Scores


def sample(parts: Sequence[Rows], random: np.random.Generator) -> Rows:
    """About `MOST_ROWS` rows, drawn in proportion to their weights. Each then weighs as many rows as it stands for."""
    weights = np.concatenate([part.weights for part in parts])
    chances = np.ones(len(weights))
    if len(weights) > MOST_ROWS:
        chances = weights / weights.max()
        for _ in range(4):  # capping at 1 loses some of the total, which each round wins back
            chances = np.minimum(chances * MOST_ROWS / chances.sum(), 1)
    kept = random.random(len(chances)) < chances
    by_part = np.split(kept, np.cumsum([len(part.rates) for part in parts])[:-1])
    features = np.concatenate([part.features[own] for part, own in zip(parts, by_part, strict=True)])
    return Rows(features, np.concatenate([part.rates for part in parts])[kept], 1 / chances[kept])
