"""The conditional maximum entropy model: with two classes, logistic regression on an indicator for each value."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.corpus import Scores
from summarizer.systems.fudan.features import FEATURES

SIZES = [len(labels) for labels in FEATURES.values()]


class MaxEnt(NamedTuple):
    """Weights are centred: each feature adds nothing to the average training sentence."""

    bias: float
    weights: NDArray[np.float64]  # a row for each feature and a column for each value

    @classmethod
    def fit(cls, topics: Sequence[NDArray[np.int64]], picks: Sequence[NDArray[np.bool_]]) -> "MaxEnt":
        from sklearn.linear_model import LogisticRegression

        values, picked = np.concatenate(topics), np.concatenate(picks)
        # Discrete sentences repeat, so each kind is one weighted row.
        shape = (*SIZES[: values.shape[1]], 2)
        kinds, counts = np.unique(np.ravel_multi_index((*values.T, picked), shape), return_counts=True)
        *columns, labels = np.unravel_index(kinds, shape)
        indicators = np.hstack([np.eye(max(SIZES))[column] for column in columns])
        fitted = LogisticRegression(solver="newton-cholesky").fit(indicators, labels, sample_weight=counts)
        weights = fitted.coef_.reshape(len(columns), -1)
        means = weights[np.arange(len(columns)), values].mean(axis=0)
        return cls(float(fitted.intercept_[0] + means.sum()), weights - means[:, None])

    def with_borrowed_question(self) -> "MaxEnt":
        """A generic model that weighs similarity with a question as it does similarity with the cluster."""
        return MaxEnt(self.bias, np.vstack([self.weights, self.weights[-1]]))

    def contributions(self, values: NDArray[np.int64]) -> NDArray[np.float64]:
        """What each feature (columns) adds to the log odds of each sentence (rows)."""
        return self.weights[np.arange(len(self.weights)), values]

    def probabilities(self, values: NDArray[np.int64]) -> Scores:
        return 1 / (1 + np.exp(-self.bias - self.contributions(values).sum(axis=1)))
