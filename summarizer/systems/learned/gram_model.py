"""Learns from abstracts how likely a person is to use each unigram and bigram."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import hstack

from summarizer.corpus import Scores, Topic
from summarizer.covering import Concepts
from summarizer.errors import InputError
from summarizer.progress import Progress
from summarizer.systems.learned.background import Background
from summarizer.systems.learned.blend import Blend, fit_linear
from summarizer.systems.learned.gram_features import words_of
from summarizer.systems.learned.profile import Profile
from summarizer.systems.learned.sampling import Matrix, Rows, sample
from summarizer.systems.learned.trees import Growth, Trees, grow

MEMBERS = 4  # each is grown without a quarter of the topics
GROWTH = Growth(trees=80, depth=4, rate=0.1)
UNIGRAM_WORTH = 0.15  # beside a bigram's 1
REPEAT_WORTH = 0.25  # a gram that people use with chance p keeps this times p squared for every further use


class GramModel(NamedTuple):
    background: Background
    unigrams: Trees
    bigrams: Trees | Blend

    @classmethod
    def train(cls, examples: Sequence[tuple[Topic, Profile]], seed: int, progress: Progress) -> "GramModel":
        background, groups = _labelled_groups(examples, progress)
        if not any(unigrams.rates.any() for group in groups for unigrams, _ in group):
            raise InputError("There is nothing to learn from: the references share no word with their documents.")
        random = np.random.default_rng(seed)
        members: list[list[Trees]] = [[], []]
        for member in range(MEMBERS):
            seen = [group for number, group in enumerate(groups) if number % MEMBERS != member] or groups
            for order, grown in enumerate(members):
                progress(0, "Learning which words reach summaries")
                grown.append(grow(sample([rows[order] for group in seen for rows in group], random), GROWTH, random))
        single, paired = map(Trees.mean, members)
        if not any(topic.question for topic, _ in examples):  # on generic summaries, the trees carry over better alone
            return cls(background, single, paired)
        progress(0, "Learning what questions ask for")
        linear = fit_linear(sample([bigrams for group in groups for _, bigrams in group], random))
        return cls(background, single, Blend(paired, linear))

    def concepts(self, profile: Profile) -> Concepts:
        unigram_rows, bigram_rows = gram_rows(profile, self.background)
        single = np.exp(self.unigrams.log_rates(unigram_rows).clip(max=0))
        paired = np.exp(self.bigrams.log_rates(bigram_rows).clip(max=0))
        held = hstack([grams.held for grams in profile.grams], format="csr")
        first_use = np.concatenate([UNIGRAM_WORTH * single, paired])
        any_use = REPEAT_WORTH * first_use * np.concatenate([single, paired])
        return Concepts(held, first_use - any_use, held @ any_use)


def gram_rows(profile: Profile, background: Background, own: Background | None = None) -> list[Matrix]:
    """The features of the unigrams, then of the bigrams, which take in the background of both their words."""
    unigrams, bigrams = profile.grams
    single, paired = (
        background.features(grams.keys, table["documents"], own)
        for grams, table in zip(profile.grams, profile.gram_tables, strict=True)
    )
    first, second = words_of(bigrams, unigrams)
    return [
        np.hstack([profile.gram_tables[0].rows, single]),
        np.hstack([profile.gram_tables[1].rows, paired, single[first], single[second]]),
    ]


def _labelled_groups(
    examples: Sequence[tuple[Topic, Profile]], progress: Progress
) -> tuple[Background, list[list[list[Rows]]]]:
    """The background, and for each group each topic's unigram and bigram rows, as the other groups would see them."""
    groups: dict[str, list[tuple[Profile, list[Scores]]]] = defaultdict(list)
    for topic, profile in examples:
        progress(0, "Reading the references")
        texts = [reference.text for reference in topic.references if not reference.derived]
        groups[topic.group].append((profile, [grams.share_of(texts) for grams in profile.grams]))
    owns = []
    for group in groups.values():
        progress(0, "Counting words")
        owns.append(Background.of_group(group))
    background = Background.pooled(owns)

    def labelled(profile: Profile, shares: list[Scores], own: Background) -> list[Rows]:
        progress(0, "Comparing topics")
        importance = (grams.uses.clip(max=8) ** 1.5 for grams in profile.grams)  # most grams are used just once
        return list(map(Rows, gram_rows(profile, background, own), shares, importance))

    pairs = zip(groups.values(), owns, strict=True)
    return background, [[labelled(*example, own) for example in group] for group, own in pairs]
