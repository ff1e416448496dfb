"""NIST's tables of responsiveness and linguistic quality: a drawn header, then one rating a row."""

import re
from collections import defaultdict
from collections.abc import Iterator

from summarizer.corpus import Topic
from summarizer.errors import InputError
from summarizer.judgements import Rating
from summarizer.readers.base import Reader
from summarizer.readers.files import Source
from summarizer.readers.names import TOPIC, author_id, topic_of

_GAP = r"[\t ,;]+"
_ROW_START = re.compile(rf"(?im)^[\t ]*{TOPIC}{_GAP}[a-z]{_GAP}[a-z]{_GAP}(?P<author>[\w-]+){_GAP}(?P<numbers>\d.*)")
_ANY_ROW = re.compile(rf"(?i)[\t ]*{TOPIC}\b")


class RatingReader(Reader):
    nist = True

    def recognises(self, source: Source) -> bool:
        return bool(_ROW_START.search(source.head.replace('"', "")))

    def read(self, source: Source) -> Iterator[Topic]:
        text = source.text.replace('"', "")
        first_row = _ROW_START.search(text)
        scale = _scale(text[: first_row.start() if first_row else 0]) or _scale(source.name)
        if scale is None:
            raise InputError("a table of ratings whose header and name do not say what was rated")
        ratings = defaultdict(list)
        for number, line in enumerate(text.split("\n"), 1):
            if not _ANY_ROW.match(line):
                continue
            row = _ROW_START.match(line)
            rating = _rating(row, scale) if row else None
            if row is None or rating is None:
                raise InputError(f"since line {number} is not a row of {scale} ratings")
            ratings[topic_of(row)].append(rating)
        return (Topic(id, ratings=tuple(found)) for id, found in ratings.items())


def _scale(description: str) -> str | None:
    scales = {
        "quality|linguistic": "linguistic-quality",
        "overall": "responsiveness-overall",
        "content|responsiveness": "responsiveness",
    }
    return next((scale for words, scale in scales.items() if re.search(words, description.lower())), None)


def _rating(row: re.Match[str], scale: str) -> Rating | None:
    """A row of linguistic quality gives the question's number before the score."""
    *questions, score = re.split(_GAP, row["numbers"].strip("\t ,;"))
    expected = 1 if scale == "linguistic-quality" else 0
    if len(questions) != expected or not re.fullmatch(r"\d{1,3}(\.\d+)?", score):
        return None
    return Rating(author_id(row["author"]), "-".join([scale, *questions]), float(score))
