"""How numbers are written, in templates and in exports alike."""

from collections.abc import Callable

from django import template

from project.charting import colour

register = template.Library()
NO_VALUE = "–"


@register.filter
def score(value: float | None) -> str:
    return NO_VALUE if value is None else f"{value:.4f}"


@register.filter
def signed(value: float | None) -> str:
    return NO_VALUE if value is None else f"{value:+.4f}"


@register.filter
def p_value(value: float | None) -> str:
    return NO_VALUE if value is None else "<0.001" if value < 0.001 else f"{value:.3f}"


@register.filter
def rank_range(rank: tuple[int, int] | None) -> str:
    return "" if rank is None else str(rank[0]) if rank[0] == rank[1] else f"{rank[0]}–{rank[1]}"


@register.filter
def share(value: float | None) -> str:
    return NO_VALUE if value is None else f"{value:.1%}"


def interval(low: float | None, high: float | None, style: Callable[[float], str] = score) -> str:
    return "" if low is None or high is None else f"{style(low)} to {style(high)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


register.filter("colour", colour)
