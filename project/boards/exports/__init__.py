"""A finished board as text."""

import json
from collections.abc import Callable
from typing import Any

from project.boards.report import Board
from project.formatting import p_value, rank_range, score, signed


def board_data(board: Board) -> dict[str, Any]:
    fields = ("name", "kind", "mean", "low", "high", "rank", "difference", "p", "per_topic")
    return {
        "collection": board.collection,
        "bytes" if board.budget.in_bytes else "words": board.budget.size,
        "metric": board.metric.name,
        "topics": len(board.leaderboard.topics),
        "signature": board.signature,
        "baseline": board.leaderboard.baseline,
        "rows": [{name: getattr(row, name) for name in fields} for row in board.leaderboard.rows],
    }


def as_json(board: Board) -> str:
    return json.dumps(board_data(board), indent=2)


def as_table(board: Board) -> str:
    lines = [["Rank", "System", board.metric.title, "95% interval", "Difference", "p"]]
    for row in board.leaderboard.rows:
        interval = f"{score(row.low)} to {score(row.high)}"
        lines.append(
            [rank_range(row.rank), row.name, score(row.mean), interval, signed(row.difference), p_value(row.p)]
        )
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    table = ["  ".join(map(str.ljust, line, widths)).rstrip() for line in lines]
    return "\n".join([board.title, "", *table, "", board.leaderboard.verdict, board.signature])


FORMATS: dict[str, Callable[[Board], str]] = {"table": as_table, "json": as_json}
