"""What `boards/ranking.html` and `boards/charts.html` show, on a page and in a file of its own."""

from collections.abc import Sequence
from typing import Any

from evaluation.leaderboard import Row
from project.boards import charts, notes
from project.boards.lines import headings, lines
from project.boards.links import Links
from project.boards.report import Board


def report_context(board: Board, rows: Sequence[Row], links: Links | None = None, sort: str = "") -> dict[str, Any]:
    return {
        "board": board,
        "links": links,
        "headings": [heading.given(sort) for heading in headings(board)],
        "lines": list(lines(board, rows, links)),
        "unscored": notes.unscored_note(board),
        "notes": notes.method_notes(board, rows),
        "f_note": notes.f_note(board),
        "signatures": notes.signatures(board),
        "scores_chart": charts.scores_chart(board, rows, links) if rows else None,
        "curves_chart": charts.curves_chart(board, rows),
        "is_crowded": len(rows) > charts.CROWDED,
        "pairs_table": "pairs" if links else "",
        "pairs_chart": charts.pairs_chart(board, rows, links),
    }
