"""Cuts a collection into the units that one task summarizes."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum

from summarizer.corpus import Budget, Peer, Reference, Topic
from summarizer.selection import best_first, fill


class Unit(StrEnum):
    TOPIC = "topic"
    DOCUMENT = "document"


def task_topics(topics: Iterable[Topic], unit: Unit, budget: Budget | None) -> list[Topic]:
    """One topic per unit, holding only the references and peers made for that unit and budget (None: any)."""

    def serves(summary: Reference | Peer, document: str | None) -> bool:
        return summary.document == document and (budget is None or budget.suits(summary.budget))

    def narrowed(topic: Topic, document: str | None) -> Topic:
        references = tuple(r for r in topic.references if serves(r, document))
        peers = (peer for peer in topic.peers if serves(peer, document))
        return replace(topic, references=references, peers=tuple(_selected(topic, peer, budget) for peer in peers))

    if unit == Unit.TOPIC:
        return [narrowed(topic, None) for topic in topics]
    return [
        narrowed(Topic(f"{t.id}/{d.id}", (d,), t.references, t.title, t.query, peers=t.peers, parent=t.id), d.id)
        for t in topics
        for d in t.documents
    ]


def _selected(topic: Topic, peer: Peer, budget: Budget | None) -> Peer:
    """A system that gave only sentence scores gets the best sentences that fit."""
    scores = topic.summary_by(peer).scores if peer.picks is None and not peer.text else None
    if budget is None or scores is None:
        return peer
    return replace(peer, picks=topic.extract(fill(topic, best_first(topic, scores), budget)).picks)
