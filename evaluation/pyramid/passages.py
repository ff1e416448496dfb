"""Cuts a summary into the passages where a unit is looked for, and a reference into clauses."""

import re

from evaluation.pyramid.terms import content_words

Span = tuple[int, int]  # offsets of characters, as for a slice

_PASSAGE_WORDS = 24
_CLAUSE_WORDS = 2  # content words; a shorter piece states no fact by itself
_CLAUSE_BREAK = re.compile(
    r"(?<=[,;:!?])\s+|(?<=[a-z]{3}\.)\s+|(?<=[。，；！？])|\s(?:--?|[–—])\s"
    r"|\s(?=(?:and|but|which|who|while|whereas|because|although|though|after|when|where|including)\s)"
)


def word_spans(text: str, start: int, end: int) -> list[Span]:
    return [word.span() for word in re.compile(r"\S+").finditer(text, start, end) if any(map(str.isalnum, word[0]))]


def passage_spans(text: str) -> list[Span]:
    """Each line, or windows that overlap by half where it is long: some systems put a whole summary on one line."""
    spans = []
    for line in re.finditer(r".+", text):
        if words := word_spans(text, *line.span()):
            spare = max(0, len(words) - _PASSAGE_WORDS)
            steps = -(-spare // (_PASSAGE_WORDS // 2))
            for first in (spare * step // max(steps, 1) for step in range(steps + 1)):
                window = words[first : first + _PASSAGE_WORDS]
                spans.append((window[0][0], window[-1][1]))
    return spans


def clauses(text: str) -> list[str]:
    """Break each line at punctuation and conjunctions, and join short pieces to their neighbours."""
    found: list[str] = []
    for line in text.splitlines():
        pieces: list[str] = []
        for piece in _CLAUSE_BREAK.split(" ".join(line.split())):
            if pieces and min(len(content_words(pieces[-1])), len(content_words(piece))) < _CLAUSE_WORDS:
                pieces[-1] += f" {piece}"
            else:
                pieces.append(piece)
        found += [re.sub(r"^(and|but) ", "", piece.strip(" ,;:")) for piece in pieces if content_words(piece)]
    return found
