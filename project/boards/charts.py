"""A board's charts."""

from typing import Any

from evaluation.curves import RECALL_LEVELS
from project.boards.report import Board, Curve
from project.charting import Figure, axis, colour, figure, plain, translucent

CURVES_SHOWN = 6  # the rest wait in the legend
ROW_HEIGHT = 24


def scores_chart(board: Board) -> Figure:
    """Each row's mean with its interval, best at the top."""
    rows = board.leaderboard.rows
    trace = {
        "type": "scatter",
        "mode": "markers",
        "x": [row.mean for row in rows],
        "y": list(range(len(rows))),
        "text": [plain(row.name) for row in rows],
        "marker": {
            "size": 11,
            "color": [colour(row.name) for row in rows],
            "symbol": ["circle" if row.rank else "diamond" for row in rows],
        },
        "error_x": {
            "array": [row.high - row.mean if row.high is not None else 0 for row in rows],
            "arrayminus": [row.mean - row.low if row.low is not None else 0 for row in rows],
            "color": "#8a929b",
            "thickness": 1.4,
        },
        "hovertemplate": "%{text}: %{x:.4f}<extra></extra>",
    }
    baseline = [row.mean for row in rows if row.name == board.leaderboard.baseline]
    line = {"type": "line", "yref": "paper", "y0": 0, "y1": 1, "line": {"dash": "dot", "width": 1, "color": "#8a929b"}}
    return figure(
        [trace],
        height=max(400, 90 + ROW_HEIGHT * len(rows)),
        xaxis=axis(f"{board.metric.title}, with 95% interval"),
        yaxis=axis("", tickvals=trace["y"], ticktext=trace["text"], range=[len(rows) - 0.4, -0.6]),
        shapes=[line | {"x0": mean, "x1": mean} for mean in baseline],
    )


def curves_chart(board: Board) -> Figure | None:
    if not board.curves:
        return None
    always = {board.leaderboard.baseline, "random"}
    traces = [
        trace | {"legendgroup": str(place), "visible": place < CURVES_SHOWN or curve.name in always or "legendonly"}
        for place, curve in enumerate(board.curves)
        for trace in _curve_traces(curve)
    ]
    return figure(
        traces,
        xaxis=axis("Recall, by words", range=[0, 1]),
        yaxis=axis("Precision, by words", rangemode="tozero"),
        legend={"x": 1, "xanchor": "right", "y": 1, "tracegroupgap": 0},
    )


def _curve_traces(curve: Curve) -> list[dict[str, Any]]:
    levels, shade, name = RECALL_LEVELS.tolist(), colour(curve.name), plain(curve.name)
    lows = [round(max(point.low or 0, 0), 4) for point in curve.precision if point.low is not None]
    highs = [round(min(point.high or 0, 1), 4) for point in curve.precision if point.high is not None]
    unlisted = {"type": "scatter", "showlegend": False}
    hover = {"name": name, "hovertemplate": "recall %{x:.2f}, precision %{y:.3f}"}
    band = {"x": levels + levels[::-1], "y": highs + lows[::-1], "fill": "toself", "mode": "none", "hoverinfo": "skip"}
    line = {"x": levels, "y": [round(point.mean, 4) for point in curve.precision], "mode": "lines"}
    traces = [
        unlisted | band | {"fillcolor": translucent(shade, 0.13)},
        {"type": "scatter", "line": {"color": shade, "width": 2.2}} | line | hover,
    ]
    if curve.operating_point:
        recall, precision = curve.operating_point
        dot = {"x": [recall], "y": [precision], "mode": "markers", "marker": {"color": shade, "size": 10}}
        traces.append(unlisted | dot | hover)
    return traces
