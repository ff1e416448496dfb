"""Cuts a collection into the units that one task summarizes."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum

from summarizer.corpus import Budget, Peer, Reference, Topic


class Unit(StrEnum):
    TOPIC = "topic"
    DOCUMENT = "document"


def task_topics(topics: Iterable[Topic], unit: Unit, budget: Budget | None) -> list[Topic]:
    """One topic per unit, holding only the references and peers made for that unit and budget (None: any)."""

    def serves(summary: Reference | Peer, document: str | None) -> bool:
        return summary.document == document and (budget is None or summary.budget in (None, budget))

    def narrowed(topic: Topic, document: str | None) -> Topic:
        references = tuple(r for r in topic.references if serves(r, document))
        return replace(topic, references=references, peers=tuple(p for p in topic.peers if serves(p, document)))

    if unit == Unit.TOPIC:
        return [narrowed(topic, None) for topic in topics]
    return [
        narrowed(Topic(f"{t.id}/{d.id}", (d,), t.references, t.title, t.query, peers=t.peers, parent=t.id), d.id)
        for t in topics
        for d in t.documents
    ]
