"""Finding a run, and starting it again: what pages and the API both do."""

from django.contrib.auth.models import User
from django.shortcuts import get_object_or_404

from project.corpora.models import Collection
from project.jobs import lifecycle
from project.runs.launching import launch
from project.runs.models import Run
from project.runs.recipes import recipe_of
from summarizer.errors import InputError


def find_run(collection: Collection, run_id: int | str) -> Run:
    run = get_object_or_404(Run.objects.select_related("job", "task"), task__collection=collection, pk=run_id)
    run.task.collection = collection
    return run


def run_again(run: Run, user: User) -> Run:
    """Start a stopped run again, or replace a stale one."""
    recipe = recipe_of(run, user)  # which checks that the user may read what it learns from
    if not run.is_stale:
        lifecycle.retry(run.job)
        return run
    if not run.listed:
        raise InputError(f"“{run}” is not on the leaderboard: it belongs to an experiment, or was replaced.")
    return launch(run.task, recipe, run.name, user)
