"""One row of a user's table, checked and turned into a topic."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, FiniteFloat, field_validator

from summarizer.corpus import Document, Kind, Peer, Pick, Reference, Topic
from summarizer.errors import InputError
from summarizer.readers.base import ANONYMOUS
from summarizer.readers.documents import document_from_sentences, document_from_text
from summarizer.readers.options import ReadOptions
from summarizer.readers.own.texts import abstract, summary_text

Text = str | list[str]  # whole, or as sentences
Number = Annotated[int, Field(ge=0, lt=10**9)]
ARTICLE_BREAK = "|||||"


class Checked(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True, str_strip_whitespace=True)


class Output(Checked):
    """A system's summary of one topic: text, or the sentences that it chose, and its scores for any sentences."""

    output: Text = ""
    sentences: list[tuple[str, Number]] | None = None
    scores: list[tuple[str, Number, FiniteFloat]] = []

    def peer(self, system: str, options: ReadOptions) -> Peer:
        """With scores alone there are no picks yet: they depend on the task's budget."""
        chosen = self.sentences
        picks = None if chosen is None else tuple(Pick(*key, words=0) for key in dict.fromkeys(chosen))
        return Peer(system, summary_text(self.output), options.budget, picks=picks, ranking=tuple(sorted(self.scores)))


class NestedOutput(Output):
    model_config = ConfigDict(extra="forbid")


class Record(Output):
    id: str
    documents: list[Text] = []
    references: list[Text] = []
    extracts: list[list[tuple[Number, Number]]] = []
    query: str = ""
    title: str = ""
    granularity: str = ""
    system: str = ""
    systems: dict[str, Text | NestedOutput] = {}

    @field_validator("documents", "references", mode="before")
    @classmethod
    def _one_or_many(cls, given: Any) -> Any:
        return given if isinstance(given, list) else [given]

    @field_validator("documents")
    @classmethod
    def _apart(cls, given: list[Text]) -> list[Text]:
        """Multi-News puts all of a topic's articles in one cell."""
        if len(given) == 1 and isinstance(given[0], str) and ARTICLE_BREAK in given[0]:
            return [article for article in given[0].split(ARTICLE_BREAK) if article.strip()]
        return given

    def topic(self, options: ReadOptions, system: str | None) -> Topic:
        """`system` names the row's own output, where the table has a column for that."""
        documents = tuple(_document(str(index), given) for index, given in enumerate(self.documents))
        abstracts = [abstract(given, options) for given in self.references]
        extracts = [_extract(chosen, documents, options) for chosen in self.extracts]
        outputs = {name: out if isinstance(out, Output) else Output(output=out) for name, out in self.systems.items()}
        if system:
            outputs[self.system or system] = self
        return Topic(
            self.id,
            documents,
            tuple(r for r in (*abstracts, *extracts) if r.text),
            self.title,
            " ".join(self.query.split()),
            self.granularity.lower(),
            tuple(output.peer(name, options) for name, output in outputs.items()),
        )


def _document(id: str, given: Text) -> Document:
    return document_from_text(id, given) if isinstance(given, str) else document_from_sentences(id, given)


def _extract(chosen: list[tuple[int, int]], documents: tuple[Document, ...], options: ReadOptions) -> Reference:
    sentences = {(int(d.id), s.number): s for d in documents for s in d.sentences}
    if missing := [list(key) for key in chosen if key not in sentences]:
        raise InputError(f"an extract names the sentence {missing[0]}, which the documents lack (both count from 0)")
    picked = {key: sentences[key] for key in chosen}
    picks = tuple(Pick(str(document), number, s.words) for (document, number), s in picked.items())
    return Reference(ANONYMOUS, Kind.EXTRACT, "\n".join(s.text for s in picked.values()), options.budget, picks)
