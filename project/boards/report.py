"""A finished board. Pages, charts and exports take one and run no query."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from evaluation.leaderboard import Leaderboard
from evaluation.metrics.base import Metric
from summarizer.corpus import Budget


class Estimate(NamedTuple):
    mean: float
    low: float | None
    high: float | None


class Column(NamedTuple):
    """A metric that stands beside the one that ranks."""

    metric: Metric
    signature: str
    estimates: Mapping[str, Estimate]  # by row name


class Curve(NamedTuple):
    """Mean precision at each level of recall, with its pointwise band."""

    name: str
    precision: tuple[Estimate, ...]
    operating_point: tuple[float, float] | None  # the recall and precision of the extracts at this budget


class RowDetail(NamedTuple):
    note: str  # what the row is, in a few words
    run_id: int | None
    length: float | None  # the mean real length, in the budget's unit
    over_budget: int  # topics on which it was longer than the budget


@dataclass(frozen=True, eq=False)
class Board:
    collection: str
    unit: str
    budget: Budget
    metric: Metric
    signature: str
    leaderboard: Leaderboard
    groups: Mapping[str, str]  # each topic's group in resampling
    details: Mapping[str, RowDetail]  # by row name
    columns: tuple[Column, ...]
    curves: tuple[Curve, ...]
    unscored: tuple[str, ...]  # rows that the metric cannot score

    @property
    def title(self) -> str:
        return f"{self.collection}, {self.budget}{' per document' if self.unit == 'document' else ''}"
