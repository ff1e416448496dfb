"""Predicts how likely each gram is to be in a reference and, where extracts were given, each sentence."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import hstack

from summarizer.corpus import Scores
from summarizer.covering import Concepts
from summarizer.progress import Progress
from summarizer.systems.learned.background import Background
from summarizer.systems.learned.examples import Example, background_of
from summarizer.systems.learned.profile import Profile
from summarizer.systems.learned.rows import gram_rows, sentence_rows
from summarizer.systems.learned.trees import Growth, Matrix, Trees, grow

MEMBERS = 4
MOST_ROWS = 40_000
GRAM_GROWTH = Growth(trees=80, depth=4, rate=0.1, leaf_rows=40)
SENTENCE_GROWTH = Growth(trees=100, depth=3, rate=0.06, leaf_rows=40)


class Model(NamedTuple):
    background: Background
    unigrams: Trees
    bigrams: Trees
    sentences: Trees | None

    def predict(self, profile: Profile) -> tuple[list[Scores], Scores | None]:
        rows = gram_rows(profile, self.background)
        rates = [self.unigrams.rates(rows[0]), self.bigrams.rates(rows[1])]
        return rates, self.sentences and self.sentences.rates(sentence_rows(profile, rates))

    def concepts(self, profile: Profile) -> Concepts:
        (single, paired), picks = self.predict(profile)
        held = hstack([grams.held for grams in profile.grams], format="csr")
        if picks is None:
            return Concepts(held, np.concatenate([0.15 * single, paired]), np.zeros(held.shape[0]))
        return Concepts(held[:, :0], np.zeros(0), picks * profile.sentences["words"])


def train(examples: Sequence[Example], seed: int, progress: Progress) -> Model:
    groups = defaultdict(list)
    for example in examples:
        groups[example.group].append(example)
    own = {name: background_of(group) for name, group in groups.items()}
    background = Background.of(list(own.values())).common()
    rows = [gram_rows(e.profile, background, own[e.group]) for e in examples]
    part = [list(groups).index(e.group) % MEMBERS for e in examples]
    random = np.random.default_rng(seed)
    members = []
    for member in range(MEMBERS):
        seen = [i for i in range(len(examples)) if part[i] != member] or range(len(examples))
        pair = []
        for order in (0, 1):
            progress(0, "Learning which words reach summaries")
            importance = [examples[i].profile.grams[order].uses.clip(max=8) ** 1.5 for i in seen]
            sample = _sample(
                [rows[i][order] for i in seen], [examples[i].gram_shares[order] for i in seen], importance, random
            )
            pair.append(grow(*sample, GRAM_GROWTH, member))
        members.append(pair)
    unigrams, bigrams = (Trees.mean(trees) for trees in zip(*members))
    if any(e.pick_shares is None for e in examples):
        return Model(background, unigrams, bigrams, None)
    srows = [
        sentence_rows(e.profile, [t.rates(r) for t, r in zip(members[p], rs)]) for e, p, rs in zip(examples, part, rows)
    ]
    picks = [e.pick_shares for e in examples]
    trees = [
        grow(*_sample(srows, picks, [np.ones(len(p)) for p in picks], random), SENTENCE_GROWTH, m)
        for m in range(MEMBERS)
    ]
    return Model(background, unigrams, bigrams, Trees.mean(trees))


def _sample(rows, rates, importance, random):
    scale = MOST_ROWS / max(sum(each.sum() for each in importance), 1)
    for _ in range(3):
        scale *= MOST_ROWS / max(sum(np.minimum(scale * each, 1).sum() for each in importance), 1)
    chances = [np.minimum(scale * each, 1) for each in importance]
    kept = [random.random(len(chance)) < chance for chance in chances]
    x, y, p = (np.concatenate([a[k] for a, k in zip(arrays, kept)]) for arrays in (rows, rates, chances))
    return x, y, 1 / p
