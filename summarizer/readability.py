"""Rules that keep an extract readable. They choose and order whole sentences, and never edit one."""

import datetime
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from summarizer.corpus import Budget, Topic
from summarizer.language.similarity import Idf, SentenceVectors
from summarizer.language.standalone import FORM_CHECKS, leans_on_previous
from summarizer.language.stems import content_stems
from summarizer.redundancy import Mask

READABLE_HELP = (
    "Avoid fragments, datelines, dangling pronouns and near-repeats, and put the sentences in reading order."
)
REPEAT_COSINE = 0.6


class Rules:
    """No rules: any sentence may be taken, and the extract stays in the order of picking."""

    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.usable: Mask = np.ones(len(topic.candidates), bool)
        self.leaning: Mask = ~self.usable  # may be taken only together with the candidate before

    def repeats(self, index: int) -> Mask:
        """The candidates that may not stand beside this one."""
        return np.zeros(len(self.usable), bool)

    def admit(self, chosen: Sequence[int]) -> Mask:
        """The candidates that may join these."""
        follows_a_pick = np.zeros(len(self.usable) + 1, bool)
        follows_a_pick[[index + 1 for index in chosen]] = True
        allowed = self.usable & (follows_a_pick[:-1] | ~self.leaning)
        for index in chosen:
            allowed &= ~self.repeats(index)
        return allowed

    def arrange(self, chosen: Sequence[int]) -> list[int]:
        return list(chosen)


class ReadableRules(Rules):
    def __init__(self, topic: Topic, budget: Budget) -> None:
        super().__init__(topic)
        texts = [candidate.sentence.text for candidate in topic.candidates]
        usable = _well_formed(texts)
        leaning = np.array([c.position > 0 and leans_on_previous(c.sentence.text) for c in topic.candidates], bool)
        if (usable & ~leaning & (topic.costs(budget) <= budget.size)).any():  # else a poor extract beats an empty one
            self.usable, self.leaning = usable, leaning
        stems = [content_stems(text) or [text] for text in texts]
        self._vectors = SentenceVectors(stems, Idf.of(stems))
        self._repeats: dict[int, Mask] = {}

    def repeats(self, index: int) -> Mask:
        if index not in self._repeats:
            self._repeats[index] = self._vectors.similarities(index) >= REPEAT_COSINE
        return self._repeats[index]

    def arrange(self, chosen: Sequence[int]) -> list[int]:
        """Each document's sentences stay together and in order. The best introduction opens; the rest follow by date."""
        candidates = self.topic.candidates
        passages = [list(run) for _, run in groupby(sorted(chosen), key=lambda index: candidates[index].document.id)]
        passages.sort(key=lambda passage: candidates[passage[0]].document.date or datetime.date.max)
        centrality = self._vectors.cosines(self._vectors.centroid())
        opening = max(
            passages, key=lambda p: centrality[p[0]] * (2 if candidates[p[0]].position == 0 else 1), default=[]
        )
        return opening + [index for passage in passages if passage is not opening for index in passage]


def rules_for(topic: Topic, budget: Budget, readable: bool) -> Rules:
    return ReadableRules(topic, budget) if readable else Rules(topic)


def _well_formed(texts: Sequence[str]) -> Mask:
    """A check that most sentences fail does not suit the text, which may be lower-cased or unpunctuated."""
    usable = np.ones(len(texts), bool)
    for check in FORM_CHECKS:
        passed = np.array([check(text) for text in texts], bool)
        if 4 * passed.sum() >= len(texts):
            usable &= passed
    return usable
