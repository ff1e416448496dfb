"""Whether a sentence can be read away from its document, judged by its surface alone."""

import re

FEWEST_WORDS = 6

_OPENING_MARKS = "\"'`“‘«(["
_CLOSING_MARKS = "\"'”’»)] "
_DATELINE = re.compile(
    r"[^.]{0,20}(?:\.[^.]{0,20}){0,3}\((?:AP|UPI|AFP|CNN|Reuters|Xinhua)\)"  # an agency's credit
    r"|[A-Z][A-Z.' -]{2,30}(?:, [\w. ]{2,20}){0,2}\s?(?:_|--?|—|–)\s"  # a place in capitals, then a dash
)
_DEBRIS = re.compile(r"https?://|www\.|\w@\w|[|<>{}]|&\w+;|\.{5}|^\W*[_*•-]")
_LEANING_OPENER = re.compile(
    r"(?:(?:But|And|Yet|So|Or|Nor|However|Also|Still|Instead|Thus|Then|Moreover|Furthermore|Nevertheless|Nonetheless"
    r"|Besides|Otherwise|Therefore|In addition(?=,)|For (?:example|instance)|As a result(?=,)|On the other hand"
    r"|He|She|They|His|Her|Their|Its|It|This(?! (?:year|month|week)\b)|That|These|Those|Such"
    r"|Both(?= (?:are|were|have|had)\b)|Others|Another)\b(?!-))"
)
_EMPTY_IT = re.compile(r"It(?: is|'s|’s| was) (?:\w+ ){1,2}(?:that|whether) ")
_UNNAMED_SPEAKER = re.compile(
    r"(?:,|,''|,\"|,”) (?:he|she|they) (?:said|says|added|adds|wrote|told|asked|noted|explained|recalled)\b"
)


def starts_properly(text: str) -> bool:
    first = text.lstrip(_OPENING_MARKS + " ")[:1]
    return not first.islower() and first not in ",;:.)"


def ends_properly(text: str) -> bool:
    return text.rstrip(_CLOSING_MARKS).endswith((".", "!", "。", "！", "।"))


def is_long_enough(text: str) -> bool:
    return len(text.split()) >= FEWEST_WORDS


def is_prose(text: str) -> bool:
    """Not a headline in capitals, a dateline, a list item or an address."""
    return not (text.isupper() or _DATELINE.match(text) or _DEBRIS.search(text))


def is_balanced(text: str) -> bool:
    """It closes every quotation and bracket that it opens, and no other."""
    quotes = sum(map(text.count, ('"', "``", "''", "“", "”")))
    return quotes % 2 == 0 and text.count("(") == text.count(")")


FORM_CHECKS = (starts_properly, ends_properly, is_long_enough, is_prose, is_balanced)


def leans_on_previous(text: str) -> bool:
    """It opens on a pronoun or a connective, or quotes a speaker whom it does not name."""
    opening = text.lstrip(_OPENING_MARKS + " ")
    opening = opening[:1].upper() + opening[1:]
    return bool((_LEANING_OPENER.match(opening) and not _EMPTY_IT.match(opening)) or _UNNAMED_SPEAKER.search(text))
