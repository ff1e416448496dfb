"""Lays any folds out as one list of documents, so that a fold's training is all that is counted less what it withholds.

In plain cross-validation each document stands once, with all three roles.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from summarizer.corpus import Document, Topic
from summarizer.systems.base import Fold
from summarizer.systems.labels import picked

COUNTED = 1  # some fold trains on it
WITHHELD = 2  # its own fold does not
TESTED = 4  # its own fold wants its votes
PICKED = 8  # an extract holds it


class Example(NamedTuple):
    """A document with its labels. Two topics that share a document may label it differently."""

    document: Document
    labels: bytes  # PICKED or 0, for each body sentence


class Entry(NamedTuple):
    fold: int
    document: Document
    roles: NDArray[np.uint8]  # for each body sentence


def lay_out(folds: Sequence[Fold]) -> list[Entry]:
    """Each fold's test documents in order, then what else it withholds; last, in no fold, what all folds train on."""
    examples, uses = _training_examples(folds)
    most = uses.max(axis=0)
    uncounted = Counter(dict(enumerate(most.tolist())))

    def entry(fold: int, example: int, role: int) -> Entry:
        uncounted[example] -= 1
        document, labels = examples[example]
        counted = COUNTED if uncounted[example] >= 0 else 0
        return Entry(fold, document, np.frombuffer(labels, np.uint8) | np.uint8(role | counted))

    entries = []
    for number, fold in enumerate(folds):
        withheld = defaultdict(list)
        for example in np.repeat(np.arange(len(most)), most - uses[number]).tolist():
            withheld[examples[example].document].append(example)
        for document in (document for topic in fold.test for document in topic.documents):
            if withheld[document]:
                entries.append(entry(number, withheld[document].pop(), WITHHELD | TESTED))
            else:
                entries.append(Entry(number, document, np.full(len(document.body), TESTED, np.uint8)))
        entries += [entry(number, example, WITHHELD) for rest in withheld.values() for example in rest]
    return entries + [entry(len(folds), example, 0) for example in list(uncounted.elements())]


def _training_examples(folds: Sequence[Fold]) -> tuple[list[Example], NDArray[np.int32]]:
    """The distinct examples, and how often each fold (rows) trains on each (columns)."""
    numbers: dict[Example, int] = {}
    topics = {id(topic): topic for fold in folds for topic in fold.training}
    held = {
        key: np.array([numbers.setdefault(example, len(numbers)) for example in _examples(topic)], np.int64)
        for key, topic in topics.items()
    }
    uses = np.zeros((len(folds), len(numbers)), np.int32)
    for row, fold in zip(uses, folds, strict=True):
        if fold.training:
            np.add.at(row, np.concatenate([held[id(topic)] for topic in fold.training]), np.int32(1))
    return list(numbers), uses


def _examples(topic: Topic) -> Iterator[Example]:
    labels = (picked(topic) * np.uint8(PICKED)).tobytes()
    for document in topic.documents:
        yield Example(document, labels[: len(document.body)])
        labels = labels[len(document.body) :]
