"""When a story appeared. Most sources put the date in the id, and the rest in a field."""

import datetime
import re

_IN_ID = (
    (re.compile(r"[A-Z_]+(\d{8})\."), "%Y%m%d"),
    (re.compile(r"(?:AP|WSJ)(\d{6})-"), "%y%m%d"),
    (re.compile(r"LA(\d{6})-"), "%m%d%y"),
)
_IN_FIELD = (
    (re.compile(r"(?i)<(?:PUB)?DATE>\s*(?:<s [^<>]*>\s*)?(\d{6})\b"), "%y%m%d"),
    (re.compile(r"(?i)<DATE1>\s*(?:<s [^<>]*>\s*)?(\d\d? [a-z]{3})[a-z]*( \d{4})"), "%d %b %Y"),
)


def story_date(id: str, content: str = "") -> datetime.date | None:
    for text, forms in ((id, _IN_ID), (content, _IN_FIELD)):
        for pattern, form in forms:
            if found := pattern.search(text):
                try:
                    return datetime.datetime.strptime("".join(found.groups()), form).date()
                except ValueError:
                    return None
    return None
