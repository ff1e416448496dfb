"""Splits English text into sentences: by layout first, then by Punkt, with a few corrections for news."""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from punkt import PunktSentenceTokenizer

_PLACE = r"[A-Z][A-Z.'’-]+(?: [A-Z][A-Za-z.'’-]*){0,4}(?:,\s+[A-Z][\w.'’ -]{1,30}){0,3},?"
_AGENCY = r"\((?:AP|Xinhua|Reuters|AFP|UPI|CNN|Bloomberg|Dow Jones)\)?"
_DASH = r"(?:-{1,3}|[_—–])"
_AGENCY_DATELINE = re.compile(rf"\s*((?:[A-Z][^()\n]{{1,60}})?{_AGENCY}\s{{0,9}}{_DASH})\s*")
_BARE_DATELINE = re.compile(rf"\s*({_PLACE}\s+(?:--|[_—]))\s+(?=[^a-z\s])")


def split_dateline(text: str, *, agency_only: bool = False) -> tuple[str, str]:
    """A dateline such as "LIMA, Peru (AP) --" that opens the text, or "", and the rest."""
    found = _AGENCY_DATELINE.match(text) or (None if agency_only else _BARE_DATELINE.match(text))
    return (" ".join(found[1].split()), text[found.end() :]) if found else ("", text)


def split_sentences(text: str, *, wrapped: bool = False) -> list[str]:
    return [s for block in re.split(r"\n\s*\n|\n[ \t]{2,}", text) for s in _punkt().tokenize(" ".join(block.split()))]


@cache
def _punkt() -> "PunktSentenceTokenizer":
    from punkt import tokenizer_for

    return tokenizer_for("english", prefixes=True)
