"""JSON Lines and CSV: a topic, a system's summary or one of its sentences a row."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import FiniteFloat, ValidationError, field_validator

from summarizer.corpus import Document, Topic
from summarizer.errors import InputError
from summarizer.readers.base import Reader
from summarizer.readers.files import Source
from summarizer.readers.own.columns import OUTPUT_ROLES, is_known, roles
from summarizer.readers.own.records import Checked, Number, Output, Record
from summarizer.readers.own.rows import CSV_SUFFIXES, JSON_SUFFIXES, Row, csv_rows, json_rows


class SentenceRow(Checked):
    id: str
    system: str = ""
    documents: str
    sentence: Number
    score: FiniteFloat | None = None
    selected: bool = False

    @field_validator("score", mode="before")
    @classmethod
    def _decimal_comma(cls, given: Any) -> Any:
        """0,25 is a quarter. 1,250 could be either of two numbers, and so is refused."""
        if isinstance(given, str) and not re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", given.strip()):
            return given.replace(",", ".")
        return given


class TableReader(Reader):
    def recognises(self, source: Source) -> bool:
        return source.suffix in JSON_SUFFIXES + CSV_SUFFIXES

    def read(self, source: Source) -> Iterator[Topic]:
        is_csv = source.suffix in CSV_SUFFIXES
        rows = list(csv_rows(source, lambda name: is_known(name, self.options)) if is_csv else json_rows(source))
        if not rows:
            raise InputError("since it has no rows")
        names = dict.fromkeys(name for row in rows for name in row.values)
        columns = roles(names, self.options)
        if spare := [name[:40] for name in names if name not in columns.values()]:
            self.notes.add(f"{source.path} ({', '.join(spare[:30])})", "Read without some of its columns")
        rows = [Row(line, _by_role(values, columns)) for line, values in rows]
        system = self.options.system or source.stem
        if columns.get("output") == "summary" and not self.options.system and "system" not in columns:
            remark = f"Taken as output of the system “{system}” (for people's summaries, call the column “reference”)"
            self.notes.add(source.path, remark)
        if "sentence" in columns:
            return self._sentence_rows(rows, system, marked="selected" in columns)
        return self._topic_rows(source, rows, columns, system if OUTPUT_ROLES & columns.keys() else None)

    def _topic_rows(
        self, source: Source, rows: list[Row], columns: dict[str, str], system: str | None
    ) -> Iterator[Topic]:
        documents: dict[str, tuple[Document, ...]] = {}
        for ordinal, (line, values) in enumerate(rows, 1):
            with _at(line):
                unnamed = {"id": f"{source.stem}-{ordinal:04}"} if "documents" in values else {}
                topic = Record.model_validate(unnamed | values).topic(self.options, system)
                if topic.documents and documents.setdefault(topic.id, topic.documents) != topic.documents:
                    raise InputError(f"the id “{topic.id}” comes again with other documents")
                if "documents" in columns and not topic.documents and not topic.peers and not topic.references:
                    raise InputError("there are no documents")
            yield topic

    def _sentence_rows(self, rows: list[Row], system: str, *, marked: bool) -> Iterator[Topic]:
        """The extract is the rows marked as selected or, with no such column, all of them."""
        groups: dict[tuple[str, str], list[SentenceRow]] = defaultdict(list)
        for line, values in rows:
            with _at(line):
                row = SentenceRow.model_validate(values)
            groups[self.draft.known_id(row.id) or row.id, row.system or system].append(row)
        for (id, author), group in groups.items():
            scores = [(row.documents, row.sentence, row.score) for row in group if row.score is not None]
            chosen = [(row.documents, row.sentence) for row in group if row.selected or not marked]
            output = Output(sentences=chosen if marked or not scores else None, scores=scores)
            yield Topic(id, peers=(output.peer(author, self.options),))


def _by_role(values: dict[str, Any], columns: dict[str, str]) -> dict[str, Any]:
    """The row's filled cells. A list in a column for one text, such as "article", is that text's sentences."""
    filled = {role: values[column] for role, column in columns.items() if not _blank(values.get(column))}
    for role in {"documents", "references"} & filled.keys():
        cell, single = filled[role], not columns[role].endswith("s") or columns[role] == "highlights"
        if single and isinstance(cell, list) and all(isinstance(item, str) for item in cell):
            filled[role] = [cell]
    return filled


def _blank(cell: Any) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


@contextmanager
def _at(line: int) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        wrong = "is missing" if fault["type"] == "missing" else f"has {fault['input']!r:.40} ({fault['msg']})"
        raise InputError(f"since on line {line}, {fault['loc'][0]} {wrong}") from error
    except InputError as error:
        raise InputError(f"since on line {line} {error}") from error
