"""Queues whatever a board still lacks: its baselines, and scores."""

from collections.abc import Sequence
from typing import NamedTuple

from project.jobs.local import run_here
from project.jobs.models import Job
from project.runs.launching import launch
from project.runs.measures import Measure
from project.runs.models import Run, Task
from project.runs.recipes import make_recipe
from project.runs.scoring import request_scores

STANDING_BASELINES = ("position", "random")


class Readiness(NamedTuple):
    runs: list[Run]  # all that are listed for the task, finished or not
    needed: list[Job]  # the board's own jobs that are under way or have stopped short

    @property
    def pending(self) -> list[Job]:
        """Every job whose end will change the board."""
        return list({job.pk: job for job in [*self.needed, *(run.job for run in self.runs)] if job.is_active}.values())

    @property
    def stopped(self) -> list[Job]:
        return [job for job in self.needed if job.has_stopped_short]

    @property
    def stale(self) -> list[Run]:
        return [run for run in self.runs if run.is_stale]


def listed_runs(task: Task) -> list[Run]:
    return list(task.runs.filter(listed=True).select_related("job").defer("job__log").order_by("pk"))


def prepare_board(task: Task, measures: Sequence[Measure], *, retry: bool = False) -> Readiness:
    """Work that has failed is queued again only with `retry`."""
    runs = listed_runs(task)
    if task.collection.inventory.documents and not all(measure.metric.by_people for measure in measures):
        sound = {run.name for run in runs if not run.is_stale and not (retry and run.job.has_stopped_short)}
        if lacking := [name for name in STANDING_BASELINES if name not in sound]:
            for name in lacking:
                launch(task, make_recipe(task.collection, name))
            runs = listed_runs(task)
    needed = [run.job for run in runs if run.name in STANDING_BASELINES and not run.is_done]
    for measure in {measure.key: measure for measure in measures}.values():
        if job := request_scores(measure, runs, retry=retry):
            needed.append(job)
    return Readiness(runs, needed)


def complete_board(task: Task, measures: Sequence[Measure]) -> Readiness:
    """Do what the board lacks in this process."""
    while (readiness := prepare_board(task, measures, retry=True)).needed:
        run_here(readiness.needed)
        task.collection.refresh_from_db()  # scores are never computed for references that have since changed
    return readiness
