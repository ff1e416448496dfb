"""Everything about a topic that no training changes, so that folds can share it."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from summarizer.corpus import Topic
from summarizer.progress import Progress
from summarizer.systems.learned.gram_features import gram_features
from summarizer.systems.learned.grams import ORDERS, Grams, Words
from summarizer.systems.learned.sentence_features import Columns, Layout, sentence_features
from summarizer.systems.learned.trees import Matrix


@dataclass(frozen=True)
class Table:
    names: tuple[str, ...]
    rows: Matrix

    @classmethod
    def of(cls, columns: Columns) -> "Table":
        return cls(tuple(columns), np.column_stack([column.astype(np.float32) for column in columns.values()]))

    def __getitem__(self, name: str) -> Matrix:
        return self.rows[:, self.names.index(name)]


class Profile:
    """The topic must have a sentence."""

    def __init__(self, topic: Topic) -> None:
        words = Words([candidate.sentence.text for candidate in topic.candidates])
        layout = Layout(topic)
        sentences = sentence_features(topic, words, layout)
        self.grams = [Grams(words, order) for order in ORDERS]
        self.sentences = Table.of(sentences)
        self.gram_tables = [Table.of(c) for c in gram_features(topic, words, layout, sentences, self.grams)]


class Profiles:
    """Makes each profile once, though every fold has its own copies of the topics."""

    def __init__(self, progress: Progress) -> None:
        self._progress = progress
        self._made: dict[Hashable, Profile] = {}

    def of(self, topic: Topic) -> Profile:
        self._progress(0, f"Reading {topic.id}")
        key = topic.documents, topic.title, topic.query
        if key not in self._made:
            self._made[key] = Profile(topic)
        return self._made[key]
