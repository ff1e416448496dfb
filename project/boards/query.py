"""What a board is asked to show."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict
from pydantic import BaseModel, ConfigDict, Field

from project.runs.measures import Measure, find_measure
from project.runs.models import Task
from project.validation import as_text, filled_in, validated

USUAL_COMPANIONS = {
    "word-f": ("word-p", "word-r", "sentence-f", "curve-area"),
    "sentence-f": ("sentence-p", "sentence-r", "word-f", "curve-area"),
    "curve-area": ("word-f", "sentence-f"),
    "rouge-2": ("rouge-1", "rouge-su4"),
    "rouge-1": ("rouge-2", "rouge-su4"),
    "rouge-su4": ("rouge-1", "rouge-2"),
}


class BoardQuery(BaseModel):
    model_config = ConfigDict(frozen=True)

    metric: str | None = None
    against: str | None = None
    baseline: str | None = None
    min_references: int = Field(0, ge=0)
    also: tuple[str, ...] | None = None  # metrics to show beside the one that ranks; None: the usual ones

    @classmethod
    def among(cls, values: Mapping[str, Any]) -> "BoardQuery":
        given = filled_in(cls, values)
        if isinstance(values, QueryDict) and "also" in values:
            given["also"] = ",".join(values.getlist("also"))
        return validated(cls, given)

    @property
    def parameters(self) -> dict[str, str]:
        """How a URL names it."""
        given = self.model_dump(exclude_defaults=True)
        return {name: (as_text(value) or ",") for name, value in given.items()}

    def measures(self, task: Task) -> list[Measure]:
        """The measure that ranks, then those beside it."""
        main = find_measure(task, self.metric, self.against)
        names = USUAL_COMPANIONS.get(main.metric.name, ()) if self.also is None else filter(None, self.also)
        beside = [find_measure(task, name) for name in names]
        beside = [find_measure(task, m.metric.name, self.against) if len(m.scorer.against) > 1 else m for m in beside]
        return list({measure.metric.name: measure for measure in [main, *beside]}.values())
