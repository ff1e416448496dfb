"""A folder a topic: TOPIC/documents/*.txt, TOPIC/references/*.txt, TOPIC/systems/NAME.txt and TOPIC/query.txt."""

from collections.abc import Iterator

from summarizer.corpus import Peer, Topic
from summarizer.errors import InputError
from summarizer.readers.base import Reader
from summarizer.readers.documents import TEXT_SUFFIXES, documents_in
from summarizer.readers.files import Source
from summarizer.readers.names import nearest_topic
from summarizer.readers.nist.stories import is_newswire
from summarizer.readers.own.texts import abstract, summary_text


class FolderReader(Reader):
    def recognises(self, source: Source) -> bool:
        if source.name.lower() == "query.txt":
            return True
        role = source.folders[0].lower() if source.folders else ""
        if role == "documents" and is_newswire(source.head):
            return nearest_topic(source.folders) is None
        return role in ("documents", "references", "systems") and source.suffix in TEXT_SUFFIXES

    def read(self, source: Source) -> Iterator[Topic]:
        role, *around = ["query", *source.folders] if source.name.lower() == "query.txt" else source.folders
        if not around:
            raise InputError("outside any topic's folder (as in TOPIC/documents/1.txt)")
        id = around[0].removesuffix(".zip")
        if role.lower() == "systems":
            yield Topic(id, peers=(Peer(source.stem, summary_text(source.text), self.options.budget),))
        elif not source.head:
            raise InputError("empty")
        elif role.lower() == "documents":
            yield Topic(id, tuple(documents_in(source)))
        elif role.lower() == "references":
            yield Topic(id, references=(abstract(source.text, self.options, source.stem),))
        else:
            yield Topic(id, query=" ".join(source.text.split()))
