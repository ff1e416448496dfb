"""The formats by name, and a table as a download."""

import codecs
from collections.abc import Callable
from typing import NamedTuple

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from project.tables.latex import as_latex
from project.tables.plain import as_csv, as_json, as_markdown, as_text
from project.tables.table import Table
from summarizer.errors import InputError


class Format(NamedTuple):
    write: Callable[[Table], str]
    extension: str
    media_type: str


FORMATS = {
    "table": Format(as_text, "txt", "text/plain"),
    "json": Format(as_json, "json", "application/json"),
    "csv": Format(as_csv, "csv", "text/csv"),
    "markdown": Format(as_markdown, "md", "text/markdown"),
    "latex": Format(as_latex, "tex", "application/x-tex"),
}


def write(table: Table, format_name: str) -> str:
    if format_name not in FORMATS:
        raise InputError(f"There is no format called “{format_name}”. Choose from: {', '.join(FORMATS)}.")
    return FORMATS[format_name].write(table)


def download(table: Table, format_name: str) -> HttpResponse:
    content = write(table, format_name).encode()
    if format_name == "csv" and not content.isascii():
        content = codecs.BOM_UTF8 + content  # or Excel takes it for a local encoding
    _, extension, media_type = FORMATS[format_name]
    return attachment(content, table.title, extension, f"{media_type}; charset=utf-8")


def attachment(content: str | bytes, title: str, extension: str, media_type: str) -> HttpResponse:
    """A response that the browser saves under a name made from the title."""
    name = f"{slugify(title, allow_unicode=True)[:80] or 'sumlab'}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, media_type, headers={"Content-Disposition": disposition})
