"""DUC's documents: one newswire story a file, in a folder named for its topic."""

from collections.abc import Iterator
from dataclasses import replace

from summarizer.corpus import Document, Topic
from summarizer.errors import InputError
from summarizer.readers.base import Found, Reader
from summarizer.readers.documents import document_from_sentences, document_from_text
from summarizer.readers.files import Source
from summarizer.readers.names import DOCNO, nearest_topic
from summarizer.readers.nist.dates import story_date
from summarizer.readers.nist.sgml import see_sentences
from summarizer.readers.nist.stories import is_newswire, stories


class NewswireReader(Reader):
    nist = True

    def start(self) -> None:
        self._strays: list[tuple[str, Document]] = []

    def recognises(self, source: Source) -> bool:
        return is_newswire(source.head) or bool(DOCNO.fullmatch(source.stem) and nearest_topic(source.folders[:1]))

    def read(self, source: Source) -> Iterator[Topic]:
        documents = self._marked_up(source) if is_newswire(source.head) else [_stripped_story(source)]
        if id := nearest_topic([*source.folders, source.stem]):
            yield Topic(id, tuple(documents))
        else:
            self._strays += [(source.path, document) for document in documents]

    def _marked_up(self, source: Source) -> list[Document]:
        documents = stories(source.text)
        if len(documents) == 1 and not source.name.upper().startswith(documents[0].id):
            self.notes.add(f"{source.path} ({documents[0].id})", "Known by its DOCNO, which is not its file name")
        if "</DOC>" not in source.text.rstrip()[-200:].upper():
            self.notes.add(source.path, "Kept, but perhaps cut short, as it does not end in </DOC>")
        return documents

    def finish(self) -> Iterator[Found]:
        """A story that came without its folder goes to the topics whose summaries or statements list it."""
        listed_in = self.draft.listed_in
        for topic in self.draft.stored.values() if self._strays else ():
            named = [d.id for d in topic.documents] + [r.document for r in topic.references if r.document]
            for name in named + [pick.document for r in topic.references for pick in r.picks]:
                listed_in[name].add(topic.id)
        for path, document in self._strays:
            if not listed_in[document.id]:
                self.notes.skip(path, "a story outside any topic's folder (such as d061j or D0601A)")
            yield from (Found(path, Topic(id, (document,))) for id in sorted(listed_in[document.id]))


def _stripped_story(source: Source) -> Document:
    """A story that someone saved under its DOCNO without the SGML."""
    id, sentences = source.stem.upper(), see_sentences(source.text)
    if sentences:
        document = document_from_sentences(id, sentences)
    elif source.head and not source.head.startswith("<"):
        document = document_from_text(id, source.text)
    else:
        raise InputError(source.why_unknown)
    return replace(document, date=story_date(id), newswire=True)
