"""The summaries behind a board's rows, for one topic."""

from typing import NamedTuple

from project.boards.preparing import listed_runs
from project.boards.rows import RowKey, label_rows
from project.runs.measures import Measure
from project.runs.models import Extract, Source
from summarizer.corpus import Summary, Topic


class RowSummary(NamedTuple):
    summary: Summary  # the first draw, where there are several
    run_id: int | None


def summaries_by_row(measure: Measure, topic: Topic) -> dict[str, RowSummary]:
    """By row name. The pooled `human` row has no one summary, and so is absent."""
    runs = listed_runs(measure.task)
    stored = Extract.objects.filter(run__in=runs, topic=topic.id)
    found = {RowKey(Source.RUN, row.run_id): row.summaries(topic)[0] for row in stored}
    for peer in topic.peers:
        found[RowKey(Source.PEER, author=peer.author)] = topic.summary_by(peer, as_judged=measure.metric.by_people)
    references = topic.references_of(measure.against)
    for reference in references:
        summary = Summary(reference.text, reference.picks or None, author=reference.author)
        found[RowKey(Source.PERSON, author=reference.author)] = summary
    if references and topic.candidates:
        found[RowKey(Source.ORACLE)] = measure.scorer.oracle(topic)
    labels = label_rows(found, runs, measure.scorer.oracle_method)
    return {label.name: RowSummary(found[key], key.run_id) for key, label in labels.items()}
