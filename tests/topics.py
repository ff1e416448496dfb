"""Small topics, written in place or taken from the model-written sample."""

from functools import cache
from io import BytesIO

from summarizer.corpus import Document, Kind, Reference, Sentence, Topic


def document(name, *sentences, **fields):
    return Document(name, tuple(Sentence(number, text) for number, text in enumerate(sentences, 1)), **fields)


def with_extracts(topic, *chosen):
    """Give the topic one extract for each list of candidates."""
    extracts = [topic.extract(indexes) for indexes in chosen]
    references = [Reference(str(n), Kind.EXTRACT, e.text, picks=e.picks) for n, e in enumerate(extracts)]
    return Topic(topic.id, topic.documents, tuple(references))


@cache
def sample_topics():
    from summarizer.readers import InputFile, read_collection
    from summarizer.samples import duc_sample_archive

    return read_collection([InputFile("sample.zip", lambda: BytesIO(duc_sample_archive()))]).topics
