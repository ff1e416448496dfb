"""From the units that a summary covers to its score."""

import numpy as np

from summarizer.corpus import Scores
from summarizer.judgements import Pyramid, PyramidAnnotation


def modified_scores(pyramid: Pyramid, coverage: Scores) -> Scores:
    """The covered weight, over the most that a summary with as many units as the average reference could have.

    `coverage` holds a share from 0 to 1 for each unit, with a row for each summary.
    """
    weights = _weights(pyramid)
    average_units = int(weights.sum() / max(pyramid.models, 1) + 0.5)  # NIST's tables round half up
    return (coverage * weights).sum(axis=-1) / _best_weight(weights, average_units)


def original_score(pyramid: Pyramid, annotation: PyramidAnnotation) -> float:
    """The covered weight, over the most that a summary with as many units as this one could have."""
    weights, coverage = _weights(pyramid), annotated_coverage(pyramid, annotation)
    return float(coverage @ weights / _best_weight(weights, int(coverage.sum()) + annotation.unmatched))


def annotated_coverage(pyramid: Pyramid, annotation: PyramidAnnotation) -> Scores:
    """1 for each unit that the annotator found, however often."""
    found = {match.unit for match in annotation.matches}
    return np.array([unit.id in found for unit in pyramid.units], dtype=np.float64)


def _weights(pyramid: Pyramid) -> Scores:
    return np.array([unit.weight for unit in pyramid.units], dtype=np.float64)


def _best_weight(weights: Scores, units: int) -> float:
    return float(np.sort(weights)[::-1][:units].sum()) or 1.0
