"""Training topics with their labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from summarizer.corpus import Kind, Scores, Topic
from summarizer.systems.learned.background import TOPICS, Background
from summarizer.systems.learned.profile import Profile


class Example(NamedTuple):
    group: str
    profile: Profile
    gram_shares: list[Scores]  # for unigrams and bigrams, the share of the references that hold each
    pick_shares: Scores | None  # the share of people's extracts that hold each sentence; None for abstracts

    @classmethod
    def of(cls, topic: Topic, profile: Profile) -> "Example":
        references = [reference for reference in topic.references if not reference.derived] or topic.references
        shares = [grams.share_of([reference.text for reference in references]) for grams in profile.grams]
        if any(reference.kind == Kind.ABSTRACT for reference in references):
            return cls(topic.group, profile, shares, None)
        keys = (pick.key for reference in references for pick in reference.picks)
        picked = np.array([topic.candidate_index[key] for key in keys if key in topic.candidate_index], np.int64)
        picks = np.bincount(picked, minlength=len(topic.candidates)) / max(len(references), 1)
        return cls(topic.group, profile, shares, picks)


def background_of(group: Sequence[Example]) -> Background:
    """A group counts as one topic, however many single documents it was cut into."""
    parts = [
        Background(grams.keys, np.column_stack([np.ones(len(shares)), table["documents"], shares]), 1)
        for example in group
        for grams, table, shares in zip(
            example.profile.grams, example.profile.gram_tables, example.gram_shares, strict=True
        )
    ]
    keys, sums, _ = Background.of(parts)
    sums /= len(group)
    sums[:, TOPICS] = 1
    return Background(keys, sums, 1)
