"""DUC 2001 and 2002 summaries: <SUM> blocks that hold an abstract or the sentences of an extract."""

import re
from collections.abc import Iterator

from summarizer.corpus import Budget, Kind, Peer, Pick, Reference, Topic
from summarizer.errors import InputError
from summarizer.language.sentences import split_sentences
from summarizer.readers.base import ANONYMOUS, Reader
from summarizer.readers.files import Source
from summarizer.readers.names import author_id, is_person, nearest_topic, topic_id
from summarizer.readers.nist import sgml


class SumReader(Reader):
    nist = True

    def recognises(self, source: Source) -> bool:
        return bool(re.search(r"(?im)^\s{0,40}<SUM\s+\w+\s*=", source.head))

    def read(self, source: Source) -> Iterator[Topic]:
        for tag, content in sgml.elements(source.text, "SUM"):
            given = sgml.attributes(tag)
            id = topic_id(given.get("docset", "")) or nearest_topic(source.folders)
            if id is None:
                raise InputError("a summary with no DOCSET, outside any topic's folder (such as d061jb)")
            listed = given.get("docref", "").upper().split()
            for name in listed:
                self.draft.listed_in[name].add(id)
            document = "".join(listed) if given.get("type", "").upper() == "PERDOC" else None
            text, picks = self._content(source, content)
            if text:
                yield self._summary(id, given, text, picks, document)
            else:
                self.notes.add(source.path, "Partly skipped, since a summary in it is empty")

    def _content(self, source: Source, content: str) -> tuple[str, tuple[Pick, ...]]:
        if not sgml.has_tagged_sentences(content):
            return "\n".join(split_sentences(sgml.unescape(content), wrapped=True)), ()
        entries = list(sgml.tagged_sentences(content))
        text, picks = extract_of(entries)
        if len(picks) < len(entries):
            self.notes.add(source.path, "An extract repeats a sentence, which counts once")
        return text, picks

    def _summary(
        self, id: str, given: dict[str, str], text: str, picks: tuple[Pick, ...], document: str | None
    ) -> Topic:
        size = sgml.whole_number(given.get("size", ""))
        budget = Budget(size) if size else self.options.budget
        author = author_id(given.get("summarizer", "")) or self.options.system
        if author and not is_person(author):
            return Topic(id, peers=(Peer(author, text, budget, document, picks or None),))
        kind = Kind.EXTRACT if picks else Kind.ABSTRACT
        return Topic(id, references=(Reference(author or ANONYMOUS, kind, text, budget, picks, document),))


def extract_of(entries: list[sgml.TaggedSentence]) -> tuple[str, tuple[Pick, ...]]:
    """The text and the picks of the distinct sentences, in the summarizer's order."""
    distinct: dict[tuple[str, int], sgml.TaggedSentence] = {}
    for entry in entries:
        distinct.setdefault((entry.document, entry.number), entry)
    picks = tuple(Pick(s.document, s.number, s.words) for s in distinct.values())
    return "\n".join(s.text for s in distinct.values()), picks
