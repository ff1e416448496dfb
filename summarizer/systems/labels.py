"""Which sentences a classifier should learn to extract."""

import numpy as np
from numpy.typing import NDArray

from summarizer.corpus import Kind, Topic
from summarizer.errors import InputError


def picked(topic: Topic) -> NDArray[np.bool_]:
    """For each candidate, whether any of the topic's extracts holds it."""
    keys = {pick.key for reference in topic.references_of(Kind.EXTRACT) for pick in reference.picks}
    return np.array([(d.id, s.number) in keys for d in topic.documents for s in d.body], bool)


def require_both_classes(extracted: int, passed_over: int) -> None:
    """With one class missing, every sentence would score the same and the tie-break would do the summarizing."""
    if not extracted or not passed_over:
        raise InputError(
            f"There is nothing to learn from: the training extracts hold {'all' if extracted else 'none'} of their "
            "documents' sentences. Add topics with references, or train at another length."
        )
