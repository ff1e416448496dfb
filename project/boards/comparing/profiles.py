"""The habits of two rows, beside those of the people who wrote the references."""

from collections.abc import Sequence
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from evaluation.habits import PLACES, Habits, habits
from evaluation.origins import Origins
from project.boards.comparing.duel import Duel
from project.boards.rows import RowKey
from project.boards.summaries import summaries_by_topic
from project.corpora.loading import load_topics
from project.formatting import counted, share
from project.runs.measures import Measure
from project.runs.models import Source
from project.tables import Cell, Number, Table
from summarizer.corpus import Kind, Topic
from summarizer.tasks import Unit, task_topics

MOST_TOPICS = 100  # past that, an evenly spread sample is read
MOST_DRAWS = 5
PEOPLE = "human"


class Profiles(NamedTuple):
    by_name: dict[str, Habits]
    caption: str


def profiles(duel: Duel, measure: Measure) -> Profiles:
    """Over the topics that both rows have, or else those that either has."""
    ids = sorted(r.topic for r in duel.rounds if r.difference is not None) or sorted(r.topic for r in duel.rounds)
    sample = ids[:: -(-len(ids) // MOST_TOPICS)]
    keys = {row.name: duel.board.details[row.name].key for row in (duel.first, duel.second)}
    if measure.against == Kind.EXTRACT:
        keys.setdefault(PEOPLE, RowKey(Source.PEOPLE))
    found = _habits(measure, tuple(keys.values()), tuple((id, duel.board.groups[id]) for id in sample))
    caption = (
        f"Over {'a sample of ' if len(sample) < len(ids) else ''}{counted(len(sample), duel.board.unit)}. "
        "Traced is the share of sentences found in the documents' bodies; only those count for places and documents. "
        "Repetition is the share of a summary's word pairs that an earlier sentence of it already had."
    )
    return Profiles(dict(zip(keys, found, strict=True)), caption)


def profiles_table(duel: Duel, found: Profiles) -> Table:
    headers = ["System", "Sentences", "Documents", "Traced", "Repetition", *(f"Place {place}" for place in PLACES)]
    rows: list[list[Cell]] = [
        [
            name,
            *(Number(mean, "{:.1f}".format) for mean in (own.sentences, own.documents)),
            Number(own.traced, share),
            Number(own.repetition, share),
            *(Number(part, share) for part in own.places or [None] * len(PLACES)),
        ]
        for name, own in found.by_name.items()
    ]
    return Table(f"Habits of {duel.title} on {duel.board.title}", headers, rows, found.caption)


def _stamp(measure: Measure, *rest: object) -> tuple[object, ...]:
    collection = measure.task.collection
    return collection.created_at, collection.revision, measure.task.pk, measure.key, *rest


@cached(LRUCache(256), _stamp, Lock())
def _habits(measure: Measure, keys: Sequence[RowKey], groups: Sequence[tuple[str, str]]) -> list[Habits]:
    topics = _load(measure, dict(groups))
    origins = {topic.id: Origins(topic) for topic in topics}
    return [
        habits((t, origins[t.id].lines(summary)) for t in topics for summary in summaries[t.id][:MOST_DRAWS])
        for summaries in (summaries_by_topic(measure, key, topics) for key in keys)
    ]


def _load(measure: Measure, groups: dict[str, str]) -> list[Topic]:
    task = measure.task
    whole = load_topics(task.collection.topics.filter(name__in=set(groups.values())))
    return [topic for topic in task_topics(whole, Unit(task.unit), task.budget) if topic.id in groups]
