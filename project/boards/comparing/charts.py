"""The charts of a comparison."""

from collections.abc import Mapping, Sequence
from typing import Any

from evaluation.habits import PLACES, Habits
from evaluation.statistics.tables import DECIMALS
from project.boards.comparing.duel import Duel, Round
from project.boards.links import parameter
from project.charting import DOTTED, LEGEND_ABOVE, NEUTRAL, Figure, axis, colour, figure, links, plain, tick

CROWDED = 300  # topics; with more, marks shrink and bars merge


def scatter_chart(duel: Duel, address: str) -> Figure:
    """Above the diagonal, the first row wins."""
    title, size = duel.board.metric.title, 9 if len(duel.rounds) <= CROWDED else 4
    traces = [
        _points(rounds, address)
        | {"type": "scatter", "mode": "markers", "name": name, "marker": {"color": shade, "symbol": mark, "size": size}}
        | {"x": [round(each.second or 0, 4) for each in rounds], "y": [round(each.first or 0, 4) for each in rounds]}
        | {"hovertemplate": "%{text}: %{y:.4f} against %{x:.4f}<extra></extra>"}
        for name, shade, mark, rounds in _sides(duel)
    ]
    scores = [score for each in duel.rounds for score in (each.first, each.second) if score is not None]
    margin = (max(scores) - min(scores)) / 20 or 0.05
    low, high = min(scores) - margin, max(scores) + margin
    diagonal = {"type": "line", "x0": low, "y0": low, "x1": high, "y1": high, "layer": "below"}
    return figure(
        traces,
        xaxis=axis(f"{title} of “{duel.second.name}”", range=[low, high]),
        yaxis=axis(f"{title} of “{duel.first.name}”", range=[low, high]),
        shapes=[diagonal | {"line": DOTTED}],
        legend=LEGEND_ABOVE,
    )


def differences_chart(duel: Duel, address: str) -> Figure:
    """From the widest win to the worst loss."""
    places = {each.topic: place for place, each in enumerate(duel.rounds, 1)}
    traces = [
        _points(rounds, address)
        | {"type": "bar", "name": name, "marker": {"color": shade, "line": {"width": 0}}, "textposition": "none"}
        | {"x": [places[each.topic] for each in rounds], "y": [round(each.difference or 0, 4) for each in rounds]}
        | {"hovertemplate": "%{text}: %{y:+.4f}<extra></extra>"}
        for name, shade, _, rounds in _sides(duel)[::2]  # a tie has no bar
    ]
    return figure(
        traces,
        xaxis=axis(f"{duel.board.unit.capitalize()}s, by difference", showticklabels=False, showgrid=False),
        yaxis=axis(f"Difference in {duel.board.metric.title}"),
        barmode="overlay",
        bargap=0.15 if len(duel.rounds) <= CROWDED else 0,
        legend=LEGEND_ABOVE,
    )


def places_chart(by_name: Mapping[str, Habits]) -> Figure | None:
    """Hatching tells rows apart whatever their colours."""
    traces = [
        {"type": "bar", "name": tick(name), "x": list(PLACES), "y": own.places, "hovertemplate": "%{y:.1%}"}
        | {"marker": {"color": colour(name), "pattern": {"shape": shape, "fillmode": "overlay", "size": 6}}}
        for (name, own), shape in zip(by_name.items(), ("", "/", "."), strict=False)
        if own.places
    ]
    if not traces:
        return None
    return figure(
        traces,
        height=340,
        xaxis=axis("The sentence's place in its document", type="category"),
        yaxis=axis("Share of the sentences picked", tickformat=".0%"),
        showlegend=True,
        legend=LEGEND_ABOVE,
    )


def _sides(duel: Duel) -> list[tuple[str, str, str, list[Round]]]:
    """The name, colour, mark and topics of the wins, the ties and the losses."""
    gaps = [(round(each.difference, DECIMALS), each) for each in duel.rounds if each.difference is not None]
    first, second = duel.first.name, duel.second.name
    return [
        (f"“{tick(first)}” is higher", colour(first), "triangle-up", [each for gap, each in gaps if gap > 0]),
        ("tie", NEUTRAL, "circle-open", [each for gap, each in gaps if gap == 0]),
        (f"“{tick(second)}” is higher", colour(second), "triangle-down", [each for gap, each in gaps if gap < 0]),
    ]


def _points(rounds: Sequence[Round], address: str) -> dict[str, Any]:
    linked = links(address, [parameter("id", each.topic) for each in rounds]) if address else {}
    return {"text": [plain(each.topic) for each in rounds], **linked}
