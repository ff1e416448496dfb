"""Splits English text into sentences: by layout first, then by Punkt, with a few corrections for news."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from punkt import PunktSentenceTokenizer

_PLACE = r"[A-Z][A-Z.'’-]+(?: [A-Z][A-Za-z.'’-]*){0,4}(?:,\s+[A-Z][\w.'’ -]{1,30}){0,3},?"
_AGENCY = r"\((?i:AP|Xinhua|Reuters|AFP|UPI|CNN|Bloomberg|Dow Jones|undated)\)?"
_DASH = r"(?:-{1,3}|[_—–])"
_AGENCY_DATELINE = re.compile(rf"\s*((?:[A-Z]{{2}}[^\n]{{1,60}}?|[A-Z][\w., ]{{1,30}})?{_AGENCY}\s{{0,9}}{_DASH})\s*")
_BARE_DATELINE = re.compile(rf"\s*({_PLACE}\s+(?:--|[_—]))\s+(?=[^a-z\s])")

_WRAP_WIDTHS = range(40, 133)
_OPEN_ENDED = re.compile(r"(?:,|\b(?:the|an?|of|in|to|and|by|for|at|with|from|Mrs?\.|Dr\.))$")
_CLOSED = re.compile(r"""[.!?:]['"’”)\]]*$""")
_LIST_ITEM = re.compile(r"\s*(?:[•*]|\d{1,2}\))\s")
_TABLE_ROW = re.compile(r"[\w%](?: {3,}|\t+|\.{4,} ?)[$\w(+-]")

_TITLES = (
    "Adm Atty Brig Capt Cmdr Col Cpl Dr Ft Gen Gov Gens Govs Hon Lt Maj Messrs Mr Mrs Ms Msgr Mt Pfc Pres Prof Pvt "
    "Rep Reps Rev Sen Sens Sgt Spc Supt v vs e\\.g i\\.e cf"
)
_ENDS_IN_TITLE = re.compile(rf"\b(?:{'|'.join(_TITLES.split())})\.$")
_ENDS_IN_INITIALS = re.compile(r"\b(?:[A-Z]\.){2,3}$")
_OPENER = re.compile(
    r"""["`'“‘]|(?:The|An?|But|And|Or|So|Yet|In|On|At|As|For|By|If|When|While|After|Since|Although|However|Now|Then"""
    r"|He|She|It|They|We|I|You|His|Her|Its|Their|Our|This|That|These|Those|There|Some|Many|Most|One|What|Mrs?|Ms)\b"
)
_ENDS_IN_ABBREVIATION = re.compile(r"""(?:\b[A-Z][A-Za-z]{0,4}|\.[a-z]|\b(?:etc|al|approx))\.$""")
_ENDS_IN_CLOSER = re.compile(r"""(?:[!?]|\.\.\.|\. \. \.|[.!?]['"’”)\]]+)$""")
_OTHER_STOPS = "。！？।॥۔؟።։"  # of Chinese, Japanese, Indic, Arabic, Ethiopic and Armenian script
_TO_OTHER_STOP = re.compile(rf"[^{_OTHER_STOPS}]+[{_OTHER_STOPS}]*[”’」』）]*")
_HAS_WORD = re.compile(r"[^\W_]")


def split_dateline(text: str, *, agency_only: bool = False) -> tuple[str, str]:
    """A dateline such as "LIMA, Peru (AP) --" that opens the text, or "", and the rest."""
    found = _AGENCY_DATELINE.match(text) or (None if agency_only else _BARE_DATELINE.match(text))
    return (" ".join(found[1].split()), text[found.end() :]) if found else ("", text)


def split_sentences(text: str, *, wrapped: bool = False) -> list[str]:
    """The sentences, with single spaces. A line break ends one too, unless the text is or looks hard-wrapped."""
    lines = text.splitlines()
    blocks = _paragraphs(lines) if wrapped or _looks_wrapped(lines) else lines
    pieces = (piece for block in blocks for piece in ([block] if block.isascii() else _TO_OTHER_STOP.findall(block)))
    return [sentence for piece in pieces for sentence in _sentences(" ".join(piece.split()))]


def _looks_wrapped(lines: list[str]) -> bool:
    """Whether some line of a typewriter's width stops in the middle of a sentence."""
    return any(
        len(line) in _WRAP_WIDTHS and (_OPEN_ENDED.search(line) or (after[:1].islower() and not _CLOSED.search(line)))
        for line, after in pairwise(line.strip() for line in lines)
    )


def _paragraphs(lines: list[str]) -> Iterator[str]:
    """Join wrapped lines. Headings, list items and the rows of a table stand alone."""
    width = min(max(map(len, lines), default=0), 70)
    start = 0
    for index, (line, after) in enumerate(pairwise(lines), 1):
        if _breaks(line.rstrip(), after, width if index == start + 1 else 0):
            yield " ".join(lines[start:index])
            start = index
    yield " ".join(lines[start:])


def _breaks(line: str, after: str, width: int) -> bool:
    """Whether a paragraph ends between two lines. A line well short of `width` is a heading."""
    opening = after.lstrip()
    if not line or not opening:
        return True
    if opening[0].islower():
        return False
    if _LIST_ITEM.match(after) or _is_table_row(line) or _is_table_row(after):
        return True
    ending = line[-12:]
    if _OPEN_ENDED.search(ending):
        return False
    indented = after[0].isspace() and after.startswith(("\t", "  "))
    if indented and (_CLOSED.search(ending) or not line[0].isspace()):
        return True
    return len(line) + len(opening.split(maxsplit=1)[0]) < width * 0.6


def _is_table_row(line: str) -> bool:
    return ("   " in line or "\t" in line or "...." in line) and len(_TABLE_ROW.findall(line)) > 1


def _sentences(block: str) -> list[str]:
    sentences: list[str] = []
    start = 0
    spans = list(_punkt().span_tokenize(block)) if block else []
    for (begin, end), (following, _) in pairwise(spans):
        if not _runs_on(block[begin:end], block[following : following + 20]):
            sentences.append(block[start:end])
            start = following
    return [sentence for sentence in (*sentences, block[start:]) if _HAS_WORD.search(sentence)]


def _runs_on(before: str, after: str) -> bool:
    """Whether Punkt's break is a false one: after a title, or where the words plainly continue."""
    ending = before[-12:]
    if (
        _ENDS_IN_TITLE.search(ending)
        or after[0] in ",;:"
        or not _HAS_WORD.search(before)
        or re.fullmatch(r"\d{1,2}\.", before)
    ):
        return True
    if _ENDS_IN_INITIALS.search(ending):
        return not _OPENER.match(after)
    if _ENDS_IN_ABBREVIATION.search(ending):
        return after[0].islower() or after[0].isdigit() or after[0] in "(-_"
    return after[0].islower() and bool(_ENDS_IN_CLOSER.search(ending)) and ending[-2:] not in (" ?", " !")


@cache
def _punkt() -> "PunktSentenceTokenizer":
    from punkt import tokenizer_for

    return tokenizer_for("english", prefixes=True)
