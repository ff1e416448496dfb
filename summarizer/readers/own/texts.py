"""Summaries from a user's text."""

from summarizer.corpus import Kind, Reference
from summarizer.language.sentences import split_sentences
from summarizer.readers.base import ANONYMOUS
from summarizer.readers.options import ReadOptions


def summary_text(given: str | list[str]) -> str:
    """One sentence a line. A list is taken as already split."""
    sentences = split_sentences(given) if isinstance(given, str) else (" ".join(s.split()) for s in given)
    return "\n".join(filter(None, sentences))


def abstract(given: str | list[str], options: ReadOptions, author: str = ANONYMOUS) -> Reference:
    return Reference(author, Kind.ABSTRACT, summary_text(given), options.budget)
