"""The job behind a run: annotate, train, extract and score."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from evaluation.extraction import Extracts, Variant, extract
from project.corpora.loading import snapshot
from project.jobs.attempt import Attempt, Revoked
from project.jobs.runner import Save
from project.runs.annotating import stored_annotations
from project.runs.launching import training_revisions
from project.runs.measures import find_measure, usual_measures
from project.runs.models import Extract, Run
from project.runs.scoring import Scoresheets
from project.runs.training import gather_training, training_sources
from summarizer.corpus import Summary, Topic
from summarizer.tasks import Unit, task_topics

EXTRACTING = 0.85  # its share of the progress bar


def extract_runs(attempt: Attempt, metrics: Sequence[dict[str, Any]] | None = None) -> Save:
    """The job's runs share one training. `metrics` are arguments of `find_measure`, by default the usual ones."""
    runs = list(attempt.job.runs.select_related("task").order_by("pk"))
    if not runs:
        raise Revoked
    first = runs[0]
    own = snapshot(first.task.collection_id)
    for run in runs:
        run.task.collection = own.collection
    variants = [Variant(run.make_system(), run.task.budget) for run in runs]
    sources = training_sources(first, own)
    all_read = [own, *(source for source in sources if source is not own)]
    annotations = stored_annotations(all_read, variants[0].system.layers)
    training = gather_training(first, sources)
    if training.note:
        attempt.note(f"Learning from {training.note}")

    topics = task_topics(own.topics, Unit(first.task.unit), None)
    progress = attempt.stage(0, EXTRACTING)
    results = extract(variants, topics, training.topics, folds=first.folds, annotations=annotations, progress=progress)
    extracts = dict(zip(runs, results, strict=True))
    what = first.name if len(runs) == 1 else f"{len(runs)} runs of {first.system}"
    attempt.note(f"{what}: summarized {len(results[0])} {first.task.unit}s of {own.collection}")

    scored = []
    for task in dict.fromkeys(run.task for run in runs):
        for measure in usual_measures(task) if metrics is None else [find_measure(task, **m) for m in metrics]:
            scored.append(Scoresheets(measure, own.topics))
            of_task = partial(_draws, {run: made for run, made in extracts.items() if run.task == task})
            scored[-1].add_runs(of_task, attempt.stage(EXTRACTING, 1))
    rows = [Extract.of(run, topic, draws) for run, made in extracts.items() for topic, draws in made.items()]

    def save() -> None:
        attempt.job.runs.update(
            documents_revision=own.collection.documents_revision,
            training_revisions=training_revisions(source.collection for source in sources),
            training_note=training.note,
        )
        Extract.objects.bulk_create(rows, 1000)
        for sheets in scored:
            sheets.save()

    return save


def _draws(extracts: Mapping[Run, Extracts], topic: Topic) -> dict[Run, Sequence[Summary]]:
    return {run: made[topic.id] for run, made in extracts.items() if topic.id in made}
