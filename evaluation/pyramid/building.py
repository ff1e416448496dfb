"""Builds a pyramid from references alone."""

from collections.abc import Sequence

from summarizer.judgements import ContentUnit, Pyramid


def build_pyramid(references: Sequence[str]) -> Pyramid:
    sentences = sorted(line for text in references for line in text.splitlines() if line.strip())
    return Pyramid(tuple(ContentUnit(str(n), line, (line,)) for n, line in enumerate(sentences, 1)), len(references))
