"""Scores as a matrix of rows by topics, with NaN where a row has no score."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from summarizer.corpus import Scores

DECIMALS = 12  # scores that agree this far differ by rounding alone


def score_matrix(rows: Iterable[Mapping[str, float]], topics: Sequence[str]) -> Scores:
    """Lay scores out by topic. One that is absent or not finite becomes NaN."""
    lists = [[row.get(topic, math.nan) for topic in topics] for row in rows]
    matrix = np.array(lists, dtype=np.float64).reshape(len(lists), len(topics))
    return np.where(np.isfinite(matrix), matrix, np.nan)


def group_totals(matrix: Scores, groups: Sequence[str] | None) -> Scores:
    """Sum each row's scores within each group, in the order of the groups' names. A group with no score is NaN."""
    if groups is None:
        return matrix
    if len(groups) != matrix.shape[1]:
        raise ValueError(f"{len(groups)} groups were given for {matrix.shape[1]} topics.")
    order = sorted(range(len(groups)), key=groups.__getitem__)
    starts = [place for place, column in enumerate(order) if not place or groups[column] != groups[order[place - 1]]]
    ordered = matrix.take(order, axis=1)
    if len(starts) == len(order):
        return ordered
    scored = np.logical_or.reduceat(~np.isnan(ordered), starts, axis=1)
    return np.where(scored, np.add.reduceat(zero_filled(ordered), starts, axis=1), np.nan)


def zero_filled(matrix: Scores) -> Scores:
    return np.where(np.isnan(matrix), 0.0, matrix)


def known(value: float) -> float | None:
    """A number as reports hold it: None where it could not be computed."""
    return float(value) if math.isfinite(value) else None
