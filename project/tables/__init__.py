"""Tables that leave Sumlab: one value, written as aligned text, CSV, JSON, Markdown or LaTeX."""

from project.tables.formats import FORMATS, attachment, download, write
from project.tables.table import Cell, Number, Table

__all__ = ["FORMATS", "Cell", "Number", "Table", "attachment", "download", "write"]
