"""Topic statements: the title and question of each topic, as DUC, TAC and TREC wrote them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from summarizer.corpus import Topic
from summarizer.errors import InputError
from summarizer.readers.base import Reader
from summarizer.readers.files import Source
from summarizer.readers.names import DOCNO, topic_id
from summarizer.readers.nist import sgml

_TREC_LABEL = re.compile(r"(?i)^(Number|Topic|Description|Narrative):\s*")
_DOCUMENT_LIST = re.compile(r"(?i)<doc(?:s|set)-?([abc]?)(?:\s[^<>]*)?>")


class StatementReader(Reader):
    nist = True

    def recognises(self, source: Source) -> bool:
        return bool(re.search(r"(?i)<top(ic)?>\s*<num>|<topic\s+id\s*=", source.head))

    def read(self, source: Source) -> Iterator[Topic]:
        for tag, content in sgml.elements(source.text, "top(?:ic)?"):
            name = _field(content, "num") or sgml.attributes(tag).get("id", "")
            if not name:
                raise InputError("since a topic in it has no number")
            question = " ".join(filter(None, (_field(content, f) for f in ("desc", "narr", "narrative"))))
            topic = Topic(
                topic_id(name) or name.lower(),
                title=_field(content, "title"),
                query=question,
                granularity=_field(content, "granularity").lower(),
            )
            yield from self._per_document_list(topic, content) or [topic]

    def _per_document_list(self, topic: Topic, content: str) -> list[Topic]:
        """An update topic lists its documents in parts (A, B, C), each of which is summarized on its own."""
        pieces = _DOCUMENT_LIST.split(content)
        topics = []
        for part, listing in zip(pieces[1::2], pieces[2::2], strict=True):
            topics.append(replace(topic, id=f"{topic.id}-{part.lower()}" if part else topic.id))
            for name in DOCNO.findall(listing):
                self.draft.listed_in[name.upper()].add(topics[-1].id)
        return topics


def _field(content: str, name: str) -> str:
    return _TREC_LABEL.sub("", sgml.field(content, name))
