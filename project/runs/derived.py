"""Curves for tasks that have abstracts alone. They serve the reproduction, and no board offers them."""

from functools import cached_property
from typing import Any

from evaluation.derived import DerivedCurveScorer
from evaluation.metrics.base import Scorer, Scoring
from project.runs.measures import Measure, find_measure
from project.runs.models import Task
from summarizer.corpus import Kind


class DerivedCurves(Measure):
    @cached_property
    def scorer(self) -> Scorer:
        return DerivedCurveScorer(Scoring(self.task.budget, self.against))

    @property
    def arguments(self) -> dict[str, str | bool]:
        return {"metric": self.metric.name}


def stored_measure(task: Task, metric: str | None = None, **arguments: Any) -> Measure:
    """The measure whose `arguments` these are."""
    [derived] = DerivedCurveScorer.metrics
    if metric == derived.name and Kind.ABSTRACT in task.kinds:
        return DerivedCurves(task, "curves", derived, Kind.ABSTRACT)
    return find_measure(task, metric, **arguments)
