"""A profile's features joined with those that depend on training."""

import numpy as np

from summarizer.corpus import Scores
from summarizer.language.similarity import scaled
from summarizer.systems.learned.background import FEWEST_GROUPS, TOPICS, Background
from summarizer.systems.learned.gram_features import words_of
from summarizer.systems.learned.profile import Profile
from summarizer.systems.learned.trees import Matrix


def gram_rows(profile: Profile, background: Background, own: Background | None = None) -> list[Matrix]:
    extras = []
    for grams, table in zip(profile.grams, profile.gram_tables, strict=True):
        sums, topics = background.look_up(grams.keys), background.topics
        if own:
            sums, topics = np.maximum(sums - own.look_up(grams.keys), 0), topics - 1
            sums[sums[:, TOPICS] < FEWEST_GROUPS] = 0
        held, documents, references = sums.T
        topics = max(topics, 1)
        extras.append(
            np.column_stack(
                [
                    documents / topics,
                    references / topics,
                    (references + 0.1) / (documents + 1),
                    table["documents"] / (documents / topics + 0.01),
                ]
            )
        )
    single, paired = extras
    first, second = words_of(profile.grams[1], profile.grams[0])
    paired = np.hstack([paired, single[first], single[second]])
    return [np.hstack([t.rows, e], dtype=np.float32) for t, e in zip(profile.gram_tables, (single, paired))]


def sentence_rows(profile: Profile, rates: list[Scores]) -> Matrix:
    unigrams, bigrams = profile.grams
    content = rates[0] * (1 - profile.gram_tables[0]["stop word"])
    words = np.maximum(profile.sentences["words"], 1)
    totals = [unigrams.held @ content, bigrams.held @ rates[1]]
    columns = [scaled(c) for t in totals for c in (t, t / (words + 5))]
    return np.column_stack([profile.sentences.rows, *columns]).astype(np.float32)
