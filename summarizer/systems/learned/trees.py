"""Boosted trees as plain arrays. Every tree is complete and of one depth, so there are no links that could loop."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from summarizer.corpus import Scores

Matrix = NDArray[np.float32]


class Growth(NamedTuple):
    trees: int
    depth: int
    rate: float
    leaf_rows: int


class Trees(NamedTuple):
    """A row for each tree. Node n has the children 2n + 1 and 2n + 2, and the leaves add up to a log rate."""

    features: NDArray[np.int64]
    thresholds: NDArray[np.float64]
    leaves: NDArray[np.float64]

    @classmethod
    def mean(cls, members: Sequence["Trees"]) -> "Trees":
        features, thresholds, leaves = map(np.concatenate, zip(*members, strict=True))
        return cls(features, thresholds, leaves / len(members))

    def rates(self, rows: Matrix) -> Scores:
        return np.exp(np.minimum(_descend(rows, self.features, self.thresholds, self.leaves), 0))


def grow(rows: Matrix, rates: Scores, weights: Scores, growth: Growth, seed: int) -> Trees:
    """Poisson regression of the rates on the rows."""
    from sklearn.ensemble import HistGradientBoostingRegressor

    inner = 2**growth.depth - 1
    if not rates.any():
        return Trees(np.zeros((1, inner), np.int64), np.zeros((1, inner)), np.zeros((1, inner + 1)))
    booster = HistGradientBoostingRegressor(
        loss="poisson",
        learning_rate=growth.rate,
        max_iter=growth.trees,
        max_depth=growth.depth,
        max_leaf_nodes=None,
        min_samples_leaf=max(min(growth.leaf_rows, len(rows) // 20), 1),
        l2_regularization=5.0,
        max_features=0.3,
        max_bins=63,
        early_stopping=False,
        random_state=seed,
    ).fit(rows, rates, sample_weight=weights)
    return export(booster, growth.depth)


def export(booster: Any, depth: int) -> Trees:
    """scikit-learn has no public view of these trees, so a test compares our predictions with its own."""
    features, thresholds, leaves = [], [], []
    for (predictor,) in booster._predictors:
        nodes, level = predictor.nodes, np.zeros(1, np.int64)
        levels = []
        for _ in range(depth):
            levels.append(level)
            here = nodes[level]  # an early leaf stands in for both of its children
            level = np.where(here["is_leaf"], level, [here["left"], here["right"]]).T.ravel()
        inner = nodes[np.concatenate(levels)]
        features.append(inner["feature_idx"])
        thresholds.append(inner["num_threshold"])
        leaves.append(nodes[level]["value"])
    leaves[0] = leaves[0] + booster._baseline_prediction.item()
    return Trees(np.array(features, np.int64), np.array(thresholds), np.array(leaves))


@njit(cache=True)
def _descend(rows: Matrix, features: NDArray[np.int64], thresholds: Scores, leaves: Scores) -> Scores:
    trees, inner = features.shape
    totals = np.zeros(len(rows))
    nodes = np.zeros(trees, np.uint64)
    for row in range(len(rows)):
        nodes[:] = 0
        width = 1
        while width <= inner:  # all trees step down together, which lets the processor overlap them
            for tree in range(trees):
                node = nodes[tree]
                right = rows[row, np.uint64(features[tree, node])] > thresholds[tree, node]
                nodes[tree] = node + node + np.uint64(1 + right)
            width *= 2
        for tree in range(trees):
            totals[row] += leaves[tree, nodes[tree] - np.uint64(inner)]
    return totals
