"""Train a system where it learns, extract, and score the extracts."""

from argparse import ArgumentParser
from statistics import fmean
from typing import Any

from project.command import LabCommand
from project.corpora.access import find_collection
from project.corpora.models import Access
from project.formatting import counted
from project.jobs.local import run_here
from project.runs.arguments import add_recipe_arguments, add_task_arguments, recipe_from
from project.runs.launching import launch
from project.runs.measures import find_measure
from project.runs.models import Run
from project.runs.scoring import request_scores
from project.runs.task_choice import TaskChoice, find_task


class Command(LabCommand):
    def add_arguments(self, parser: ArgumentParser) -> None:
        add_task_arguments(parser)
        add_recipe_arguments(parser)
        parser.add_argument("--label", default="", metavar="TEXT", help="the row's name on the leaderboard")

    def handle(self, **options: Any) -> None:
        collection = find_collection(self.owner, options["collection"], Access.WORK)
        recipe = recipe_from(options, collection, self.owner)
        run = launch(find_task(collection, TaskChoice.among(options)), recipe, options["label"], self.owner)
        run_here([run.job])
        run = Run.objects.get(pk=run.pk)
        self.stdout.write(f"Run {run.pk}, “{run}”, on {collection} at {run.task}: {outcome(run)}")


def outcome(run: Run) -> str:
    if not run.task.kinds:
        return "not scored, as there are no references of that length."
    measure = find_measure(run.task)
    run_here(filter(None, [request_scores(measure, [run], given_rows=False, retry=True)]))
    stored = run.sheets.filter(evaluation=measure.evaluation()).first()
    scores = stored.sheet.column(measure.metric.name) if stored else {}
    if not scores:
        return "not scored, as no topic has both documents and references."
    return f"{measure.metric.name} {fmean(scores.values()):.4f} over {counted(len(scores), run.task.unit)}."
