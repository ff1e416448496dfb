"""What a collection holds after an import, and what went unread."""

from collections.abc import Sequence
from dataclasses import dataclass

from summarizer.corpus import Kind, Topic


@dataclass(frozen=True)
class Report:
    topics: int
    documents: int
    sentences: int  # headlines and other fields included
    extracts: int
    abstracts: int
    peers: int  # summaries by loaded systems
    systems: int
    pyramids: int
    ratings: int
    warnings: list[str]

    @classmethod
    def of(cls, topics: Sequence[Topic], warnings: list[str]) -> "Report":
        return cls(
            topics=len(topics),
            documents=sum(len(t.documents) for t in topics),
            sentences=sum(len(d.sentences) for t in topics for d in t.documents),
            extracts=sum(len(t.references_of(Kind.EXTRACT)) for t in topics),
            abstracts=sum(len(t.references_of(Kind.ABSTRACT)) for t in topics),
            peers=sum(len(t.peers) for t in topics),
            systems=len({peer.author for t in topics for peer in t.peers}),
            pyramids=sum(t.pyramid is not None for t in topics),
            ratings=sum(len(t.ratings) for t in topics),
            warnings=warnings,
        )
