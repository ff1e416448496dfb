"""Scores stored extracts and loaded summaries. No system is run again for a new metric or new references."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from evaluation.sheets import Sheet, score_people, score_rows, scored_topics
from project.corpora.loading import snapshot
from project.jobs.attempt import Attempt
from project.jobs.lifecycle import enqueue_shared, shared_key
from project.jobs.models import Job
from project.jobs.runner import Save
from project.runs.derived import stored_measure
from project.runs.measures import Measure
from project.runs.models import Evaluation, Extract, Run, ScoreSheet, Source, Task
from summarizer.corpus import Summary, Topic, digest
from summarizer.progress import Progress
from summarizer.tasks import Unit, task_topics

TOPICS_PER_QUERY = 50
SummariesOf = Callable[[Topic], Mapping[Run, Sequence[Summary]]]


class Scoresheets:
    """Sheets computed outside a transaction, then saved in one step."""

    def __init__(self, measure: Measure, collection_topics: Sequence[Topic]) -> None:
        self.measure, self.scorer = measure, measure.scorer
        task = measure.task
        self.topics = scored_topics(self.scorer, task_topics(collection_topics, Unit(task.unit), task.budget))
        self._runs: list[ScoreSheet] = []
        self._given: list[ScoreSheet] | None = None

    def add_runs(self, summaries_of: SummariesOf, progress: Progress, expected: Sequence[Run] = ()) -> None:
        """An expected run gets a sheet even if it summarized none of the topics."""
        sheets = dict.fromkeys(expected, Sheet.of({})) | score_rows(self.scorer, self.topics, summaries_of, progress)
        self._runs += [ScoreSheet.of(sheet, Source.RUN, run=run) for run, sheet in sheets.items()]

    def add_given_rows(self, progress: Progress) -> None:
        """The rows that the collection itself gives: loaded systems, the oracle and the references' authors."""
        sheets = score_rows(self.scorer, self.topics, self._given_summaries, progress)
        pooled, people = score_people(self.scorer, self.topics, progress)
        sheets[Source.PEOPLE, ""] = pooled
        if self.scorer.lists_people and self.measure.task.collection.nist:  # elsewhere a name may be just a file's
            sheets |= {(Source.PERSON, author): sheet for author, sheet in people.items()}
        self._given = [ScoreSheet.of(sheet, source, author=author) for (source, author), sheet in sheets.items()]

    def _given_summaries(self, topic: Topic) -> dict[tuple[Source, str], list[Summary]]:
        as_judged = self.measure.as_judged
        rows = {(Source.PEER, peer.author): [topic.summary_by(peer, as_judged=as_judged)] for peer in topic.peers}
        if topic.candidates and not (as_judged or self.measure.metric.by_people):
            rows[Source.ORACLE, ""] = [self.scorer.oracle(topic)]
        return rows

    def save(self) -> None:
        task, against = self.measure.task, self.measure.against
        task.evaluations.filter(revision__lt=task.collection.revision).delete()
        data: list[object] = [(t.id, sorted(r.text for r in t.references_of(against))) for t in self.topics]
        data += [(d.id, len(d.sentences)) for topic in self.topics for d in topic.documents]
        data += [getattr(topic, self.scorer.needs) for topic in self.topics if self.scorer.needs]
        described = {
            "topics": [(topic.id, topic.group, len(topic.references_of(against))) for topic in self.topics],
            "data_digest": digest(data),
        }
        evaluation, _ = Evaluation.objects.select_for_update().get_or_create(
            described, task=task, key=self.measure.key, revision=task.collection.revision
        )
        alive = set(task.runs.values_list("pk", flat=True))
        sheets = [sheet for sheet in self._runs if sheet.run_id in alive]
        if self._given is not None and not evaluation.has_given_rows:
            sheets += self._given
            evaluation.has_given_rows = True
            evaluation.save(update_fields=["has_given_rows"])
        for sheet in sheets:
            sheet.evaluation = evaluation
        ScoreSheet.objects.bulk_create(sheets, 200, ignore_conflicts=True)


def request_scores(
    measure: Measure, runs: Sequence[Run], *, given_rows: bool = True, retry: bool = False
) -> Job | None:
    """The job that will score whichever of these rows lack scores; None where none does.

    Where that job has failed, it is returned as it stands, unless `retry` is set.
    """
    evaluation = measure.evaluation()
    have = set(evaluation.sheets.values_list("run", flat=True)) if evaluation else set()
    run_ids = sorted(run.pk for run in runs if run.pk not in have and run.is_done and not run.is_stale)
    given_rows = given_rows and not (evaluation and evaluation.has_given_rows)
    if not run_ids and not given_rows:
        return None
    task, first_metric = measure.task, measure.scorer.metrics[0].name
    arguments = measure.arguments | {"metric": first_metric}  # one job serves the whole family
    request = {"task_id": task.pk, "revision": task.collection.revision, "run_ids": run_ids, "given_rows": given_rows}
    return request_job("score", retry=retry, **request, **arguments)


def request_job(kind: str, *, retry: bool, **arguments: Any) -> Job:
    """For work that a page asks for whenever it is opened: what has stopped short is queued again only on `retry`."""
    last = Job.objects.filter(key=shared_key(kind, **arguments)).last()
    if last and (last.is_active or (last.has_stopped_short and not retry)):
        return last
    return enqueue_shared(kind, **arguments)


def score_missing(
    attempt: Attempt, task_id: int, revision: int, run_ids: list[int], given_rows: bool, **arguments: Any
) -> Save:
    task = Task.objects.get(pk=task_id)
    task.collection, topics = snapshot(task.collection_id)
    if task.collection.revision != revision:
        return lambda: None  # whoever still wants scores will ask for those of the new references
    sheets = Scoresheets(stored_measure(task, **arguments), topics)
    attempt.note(f"Scoring {task.collection} at {task}: {sheets.measure.family}")
    if given_rows:
        sheets.add_given_rows(attempt.stage(0, 0.5 if run_ids else 1))
    if runs := list(task.runs.filter(pk__in=run_ids)):
        sheets.add_runs(_stored_summaries(runs, sheets.topics), attempt.stage(0.5 if given_rows else 0, 1), runs)
    return sheets.save


def _stored_summaries(runs: Sequence[Run], topics: Sequence[Topic]) -> SummariesOf:
    """Reads extracts a few topics at a time, so that memory does not grow with the board."""
    by_pk = {run.pk: run for run in runs}
    places = {topic.id: place for place, topic in enumerate(topics)}

    @lru_cache(maxsize=1)
    def page(start: int) -> dict[str, list[Extract]]:
        names = [topic.id for topic in topics[start : start + TOPICS_PER_QUERY]]
        rows = defaultdict(list)
        for row in Extract.objects.filter(run__in=runs, topic__in=names):
            rows[row.topic].append(row)
        return rows

    def summaries_of(topic: Topic) -> dict[Run, list[Summary]]:
        rows = page(places[topic.id] // TOPICS_PER_QUERY * TOPICS_PER_QUERY)[topic.id]
        return {by_pk[row.run_id]: row.summaries(topic) for row in rows}

    return summaries_of
