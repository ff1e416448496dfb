"""Finds a pyramid's units in summaries."""

from collections.abc import Sequence

import numpy as np

from summarizer.corpus import Scores
from summarizer.judgements import Pyramid
from summarizer.language.stems import content_stems


def estimate_coverage(pyramid: Pyramid, texts: Sequence[str]) -> Scores:
    """For each text and unit, the largest share of a contributor's content words that the text holds."""
    units = [[set(content_stems(wording)) for wording in unit.contributors] for unit in pyramid.units]
    summaries = [set(content_stems(text)) for text in texts]
    shares = [[max((len(w & s) / len(w) for w in unit if w), default=0) for unit in units] for s in summaries]
    return np.array(shares).reshape(len(texts), len(units))
