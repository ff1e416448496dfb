"""Launching and deleting runs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import RestrictedError

from project.corpora.models import Collection, Peer
from project.jobs import lifecycle
from project.jobs.models import Job
from project.runs.measures import Measure
from project.runs.models import Run, Task
from project.runs.recipes import Recipe
from project.runs.task_choice import saved
from summarizer.errors import InputError
from summarizer.systems import SYSTEMS

LONGEST_LABEL = 80
TUNED = "tuned on test"


@transaction.atomic
def launch(task: Task, recipe: Recipe, label: str = "", creator: User | None = None) -> Run:
    """Queue a run for the leaderboard, or return the one that already did the same on the same data."""
    task = saved(task)
    Task.objects.select_for_update().get(pk=task.pk)  # launches on one task take turns
    name = _checked_name(task, recipe, " ".join(label.split()))
    if namesake := task.runs.filter(name=name, listed=True).select_related("job").first():
        if namesake.job.has_stopped_short:
            delete_run(namesake)
        elif not recipe.made(namesake):
            raise InputError(f"Another run at {task} is already called “{name}”. Give this one another label.")
        elif not namesake.is_done or _state(task, recipe) == (namesake.documents_revision, namesake.training_revisions):
            return namesake
        else:
            task.runs.filter(pk=namesake.pk).update(listed=False)
    return _queue([(task, recipe, name)], creator, listed=True)[0]


def launch_tuned(task: Task, recipe: Recipe, creator: User | None) -> Run:
    """Launch a recipe that was chosen with its scores in view, under a name that says so."""
    return launch(task, recipe, _marked(recipe.name(task.collection)), creator)


@transaction.atomic
def launch_unlisted(
    cells: Sequence[tuple[Task, Recipe]], creator: User | None, measures: Sequence[Measure]
) -> list[Run]:
    """Queue runs that stay off the leaderboard, in the cells' order. Those that can share a training are one job."""
    tasks = {_identity(task): task for task, _ in cells}
    tasks = {identity: saved(task) for identity, task in tasks.items()}
    metrics = list({measure.key: measure.arguments for measure in measures}.values())
    batches = defaultdict(list)
    for place, (task, recipe) in enumerate(cells):
        batches[_shared_work(task, recipe)].append(place)
    runs: dict[int, Run] = {}
    for places in batches.values():
        batch = [(tasks[_identity(t)], r, r.name(t.collection)) for t, r in (cells[place] for place in places)]
        runs.update(zip(places, _queue(batch, creator, listed=False, metrics=metrics), strict=True))
    return [runs[place] for place in range(len(cells))]


@transaction.atomic
def delete_run(run: Run) -> None:
    try:
        run.delete()
    except RestrictedError as error:
        raise InputError(f"“{run}” is part of an experiment, and goes when that is deleted.") from error
    if not run.job.runs.exists():
        lifecycle.cancel([run.job_id])
        run.job.delete()


def training_revisions(training: Iterable[Collection]) -> list[list[int]]:
    return [[collection.documents_revision, collection.references_revision] for collection in training]


def _state(task: Task, recipe: Recipe) -> tuple[int, list[list[int]]]:
    return task.collection.documents_revision, training_revisions(recipe.training)


def _identity(task: Task) -> tuple[Any, ...]:
    return task.collection_id, task.unit, task.budget


def _shared_work(task: Task, recipe: Recipe) -> tuple[Any, ...]:
    """The same for runs that differ only in how they select from one assessment."""
    settings = recipe.parameters.model_dump_json(exclude=set(SYSTEMS[recipe.system].selection_parameters))
    learns_from_own_length = recipe.training and not getattr(recipe.parameters, "train_words", None)
    length = task.budget if learns_from_own_length else None
    return task.collection_id, task.unit, length, recipe.system, settings, recipe.training, recipe.folds, recipe.seed


def _marked(name: str) -> str:
    return f"{name} ({TUNED})"


def _checked_name(task: Task, recipe: Recipe, label: str) -> str:
    name = recipe.name(task.collection)
    if label in ("", name, _marked(name)):
        return label or name
    if len(label) > LONGEST_LABEL or not label.isprintable():
        raise InputError(f"A label is at most {LONGEST_LABEL} printable characters.")
    if label.lower() in {"human", "oracle", *(key for key, system in SYSTEMS.items() if system.baseline)}:
        raise InputError(f"The name “{label}” is reserved for a baseline. Choose another label.")
    if Peer.objects.filter(topic__collection=task.collection, author=label).exists():
        raise InputError(f"A loaded system is already called “{label}”. Choose another label.")
    return label


def _queue(
    batch: Sequence[tuple[Task, Recipe, str]], creator: User | None, *, listed: bool, **arguments: Any
) -> list[Run]:
    collection = batch[0][0].collection
    if not collection.inventory.documents:
        raise InputError(f"{collection} has no documents to summarize yet. Add them first.")
    job: Job = lifecycle.enqueue("extract", **arguments)
    common = {"job": job, "creator": creator, "listed": listed, "documents_revision": collection.documents_revision}
    return Run.objects.bulk_create(Run(task=task, name=name, **recipe.fields, **common) for task, recipe, name in batch)
