"""The extract that a system could have made had it seen the references: greedy, for ROUGE-2 recall."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray

from summarizer.corpus import Budget, Reference, Summary, Topic
from summarizer.language.stems import content_stems, stem, tokens

Integers = NDArray[np.int64]

# A sentence's gain is divided by its cost to one of these powers. Neither always wins, so both are tried.
_COST_POWERS = (1.0, 0.5)


def rouge_oracle(topic: Topic, references: Sequence[Reference], budget: Budget) -> Summary:
    """The sentences that share the most stemmed bigrams with the references, in document order.

    Where no bigram matches, content words decide; where nothing does, it is the first sentence that fits.
    """
    costs = topic.costs(budget)
    fitting = np.flatnonzero(costs <= budget.size)
    sentences = [topic.candidates[index].sentence.text for index in fitting.tolist()]
    for grams_of in (_bigrams, content_stems):
        matches = _Matches(sentences, [reference.text for reference in references], grams_of)
        attempts = [matches.greedy(costs[fitting], budget.size, power) for power in _COST_POWERS]
        hits, chosen = max(attempts)
        if hits:
            return topic.extract(sorted(fitting[chosen].tolist()))
    return topic.extract(fitting[:1].tolist())


def _bigrams(text: str) -> Iterable[Hashable]:
    return pairwise(map(stem, tokens(text)))


class _Matches:
    """Which of the references' grams each sentence holds, and what each further use of a gram earns."""

    def __init__(self, sentences: list[str], references: list[str], grams_of: Callable[[str], Iterable[Hashable]]):
        wanted = [Counter(grams_of(text)) for text in references]
        ids = {gram: number for number, gram in enumerate(dict.fromkeys(chain(*wanted)), start=1)}
        # Each gram has a stretch of `earned`: the hits, pooled over the references, after 0, 1, 2... uses.
        grams = np.array([ids[gram] for gram in chain(*wanted)], dtype=np.int64)
        counts = np.array([count for counter in wanted for count in counter.values()], dtype=np.int64)
        self.useful = np.zeros(len(ids) + 1, dtype=np.int64)
        np.maximum.at(self.useful, grams, counts)
        self.start = np.cumsum(self.useful + 1) - (self.useful + 1)
        uses = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts) + 1
        steps = np.bincount(np.repeat(self.start[grams], counts) + uses, minlength=(self.useful + 1).sum())
        self.earned = np.cumsum(steps)

        held = [list(filter(None, map(ids.get, grams_of(text)))) for text in sentences]
        keys = np.repeat(np.arange(len(held)), np.fromiter(map(len, held), np.int64)) * len(self.useful)
        keys, self.times = np.unique(keys + np.fromiter(chain(*held), np.int64), return_counts=True)
        self.sentence, self.gram = np.divmod(keys, len(self.useful))

    def greedy(self, costs: Integers, room: int, power: float) -> tuple[float, list[int]]:
        """The hits won, and the sentences that win them."""
        worth = np.maximum(costs, 1) ** -power
        place = self.start.copy()
        last = (self.start + self.useful)[self.gram]
        hits, chosen = 0.0, []
        while len(self.gram):
            before = place[self.gram]
            after = np.minimum(before + self.times, last)
            gains = np.bincount(self.sentence, self.earned[after] - self.earned[before], len(costs))
            merits = gains * worth * (costs <= room)
            best = int(merits.argmax())
            if not merits[best]:
                break
            own = self.sentence == best
            place[self.gram[own]] = after[own]
            hits, room, worth[best] = hits + gains[best], room - costs[best], 0
            chosen.append(best)
        return hits, chosen
