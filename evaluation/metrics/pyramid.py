"""Pyramid scores: from people's annotations, from automatic matching, and with no annotation at all."""

from collections.abc import Sequence
from statistics import fmean

from evaluation.metrics.base import Metric, Scorer, Values
from evaluation.pyramid.building import build_pyramid
from evaluation.pyramid.matching import estimate_coverage
from evaluation.pyramid.scores import annotated_coverage, modified_scores, original_score
from summarizer.corpus import Summary, Topic


class PyramidScorer(Scorer):
    metrics = (
        Metric(
            "pyramid",
            "Pyramid (by people)",
            "The weight of the content units that people found in the summary, over the most that a summary with "
            "as many units as the average reference could have. NIST calls it the modified score.",
            aliases=("pyramid-modified",),
            by_people=True,
        ),
        Metric(
            "pyramid-original",
            "Original pyramid (by people)",
            "The weight of the content units that people found in the summary, over the most that a summary with "
            "as many units as this one could have.",
            by_people=True,
        ),
    )
    needs = "annotations"

    @property
    def signature(self) -> str:
        return "units:people|matching:people|average-units:half-up"

    def score(self, topic: Topic, summaries: Sequence[Summary]) -> list[Values]:
        return [_as_annotated(topic, summary.author) for summary in summaries]

    def score_people(self, topic: Topic) -> dict[str, Values]:
        return {r.author: values for r in topic.references if (values := _as_annotated(topic, r.author))}


class PyramidMatchScorer(Scorer):
    metrics = (
        Metric(
            "pyramid-match",
            "Pyramid (automatic matching)",
            "An automatic estimate of the pyramid score: people wrote the content units, and a program looks for "
            "them in the summary.",
        ),
    )
    needs = "pyramid"

    @property
    def signature(self) -> str:
        return "units:people|matching:overlap"

    def score(self, topic: Topic, summaries: Sequence[Summary]) -> list[Values]:
        if topic.pyramid is None:
            return [{} for _ in summaries]
        coverage = estimate_coverage(topic.pyramid, [summary.text for summary in summaries])
        return [{"pyramid-match": score} for score in modified_scores(topic.pyramid, coverage).tolist()]


class PyramidAutoScorer(Scorer):
    metrics = (
        Metric(
            "pyramid-auto",
            "Pyramid (fully automatic)",
            "An automatic estimate of the pyramid score that needs no annotation: a program cuts the references "
            "into content units, and looks for them in the summary.",
        ),
    )

    @property
    def signature(self) -> str:
        return f"units:sentences|matching:overlap|against:{self.scoring.against}"

    def score(self, topic: Topic, summaries: Sequence[Summary]) -> list[Values]:
        pyramid = build_pyramid([reference.text for reference in topic.references_of(self.scoring.against)])
        coverage = estimate_coverage(pyramid, [summary.text for summary in summaries])
        return [{"pyramid-auto": score} for score in modified_scores(pyramid, coverage).tolist()]


def _as_annotated(topic: Topic, author: str) -> Values:
    annotations = [annotation for annotation in topic.annotations if author and annotation.author == author]
    if not annotations or (pyramid := topic.pyramid) is None:
        return {}
    values = {"pyramid": fmean(modified_scores(pyramid, annotated_coverage(pyramid, a)) for a in annotations)}
    # Ticking off a list of units does not count the summary's own, which the original score divides by.
    if any(a.unmatched or any(match.spans for match in a.matches) for a in topic.annotations):
        values["pyramid-original"] = fmean(original_score(pyramid, annotation) for annotation in annotations)
    return values
