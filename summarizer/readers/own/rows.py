"""The rows of a JSON Lines, JSON or CSV file, as values by column."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from summarizer.errors import InputError
from summarizer.readers import limits
from summarizer.readers.files import Source

JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
CSV_SUFFIXES = (".csv", ".tsv")
_SEPARATORS = ",;\t|"
_ROWS_ABOVE_HEADER = 10
_VISIBLE = re.compile(r"\S")


class Row(NamedTuple):
    line: int
    values: dict[str, Any]  # under `column_key`


def column_key(name: str) -> str:
    """A column's name regardless of case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "_", name.lower()).strip("_")


def json_rows(source: Source) -> Iterator[Row]:
    """Objects one after another, on one line or several each, or in one list."""
    text, decoder = source.text.replace(r"\u0000", r"\u0020"), json.JSONDecoder()  # no database stores NUL
    position, line, counted = 0, 1, 0
    while start := _VISIBLE.search(text, position):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        try:
            value, position = decoder.raw_decode(text, start.start())
        except (ValueError, RecursionError) as error:
            raise InputError(f"since what starts on line {line} is not valid JSON ({error})") from error
        for item in value if isinstance(value, list) else [value]:
            if not isinstance(item, dict):
                raise InputError(f"since line {line} is not a JSON object")
            yield Row(line, {column_key(name): cell for name, cell in item.items()})


def csv_rows(source: Source, is_known: Callable[[str], bool]) -> Iterator[Row]:
    """The header, and with it the separator, is the early row that names the most known columns."""
    csv.field_size_limit(limits.MAX_FILE_BYTES)
    lines = source.text.split("\n", _ROWS_ABOVE_HEADER)[:_ROWS_ABOVE_HEADER]

    def merit(candidate: tuple[int, str]) -> tuple[int, int]:
        cells = next(csv.reader([lines[candidate[0]]], delimiter=candidate[1]), [])
        known = sum(is_known(column_key(cell)) for cell in cells)
        return known, 0 if known else min(len(list(filter(None, cells))), 2)

    above, separator = max(((n, s) for n in range(len(lines)) for s in _SEPARATORS), key=merit)
    table = io.StringIO(source.text.split("\n", above)[-1])
    reader = csv.reader(table, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        header = [column_key(cell) for cell in next(reader, [])]
        if repeated := [name for name in header if is_known(name) and header.count(name) > 1]:
            raise InputError(f"since two columns are called {repeated[0]}")
        for cells in ([cell.strip() for cell in row] for row in reader):
            line = above + reader.line_num
            if any(cells[len(header) :]):
                raise InputError(
                    f"since line {line} has more cells than the header (quote text that holds {separator!r})"
                )
            if any(cells) and [column_key(cell[:80]) for cell in cells] != header:
                yield Row(
                    line, {name: cell for name, cell in zip(header, cells + [""] * len(header), strict=False) if name}
                )
    except csv.Error as error:
        raise InputError(f"since line {above + reader.line_num} has a stray or unclosed quote ({error})") from error
