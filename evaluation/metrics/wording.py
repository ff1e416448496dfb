"""What the metrics that compare a summary's words with the references' have in common."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from evaluation.metrics.base import Metric, Scorer, Values
from summarizer.corpus import Reference, Summary, Topic

Rows = list[list[float]]  # for each text, a value for each metric


def recall_precision_f(name: str, title: str, what: str, *, bare: str) -> list[Metric]:
    """Three metrics. The one whose ending is `bare` goes by the name alone."""
    readings = {
        "r": ("recall", f"How much of the references the summary matches, in {what}."),
        "p": ("precision", f"How much of the summary the references match, in {what}."),
        "f": ("F", f"The harmonic mean of recall and precision in {what}. Its average can lie below both of theirs."),
    }
    return [
        Metric(name, f"{title} {reading}", description, (f"{name}-{ending}",))
        if ending == bare
        else Metric(f"{name}-{ending}", f"{title} {reading}", description)
        for ending, (reading, description) in readings.items()
    ]


class WordingScorer(Scorer):
    """Summaries are cut to the budget, people's included. A reference without a word counts for nobody."""

    @abstractmethod
    def compare(self, texts: list[str], references: list[list[str]], *, jackknife: bool) -> Rows:
        """Each text against its references; with `jackknife`, on the scale of a person scored against the others."""

    def covers(self, topic: Topic) -> bool:
        return bool(self._references(topic))

    def score(self, topic: Topic, summaries: Sequence[Summary]) -> list[Values]:
        references = [reference.text for reference in self._references(topic)]
        if not references:
            return [{} for _ in summaries]
        rows = self.compare([self.cut(s.text) for s in summaries], [references] * len(summaries), jackknife=True)
        names = [metric.name for metric in self.metrics]
        return [dict(zip(names, row, strict=True)) for row in rows]

    def score_people(self, topic: Topic) -> dict[str, Values]:
        references = self._references(topic)
        by_author: dict[str, Rows] = {reference.author: [] for reference in references}
        if len(by_author) < 2:
            return {}
        others = [[other.text for other in references if other.author != own.author] for own in references]
        rows = self.compare([self.cut(own.text) for own in references], others, jackknife=False)
        for reference, row in zip(references, rows, strict=True):
            by_author[reference.author].append(row)
        return {
            author: {metric.name: fmean(values) for metric, *values in zip(self.metrics, *own, strict=True)}
            for author, own in by_author.items()
        }

    def _references(self, topic: Topic) -> list[Reference]:
        """Sorted, so that not even the last bit of a sum depends on their names or order."""
        with_words = (r for r in topic.references_of(self.scoring.against) if any(map(str.isalnum, r.text)))
        as_stated = (None, self.scoring.budget)  # one that was written to a limit in the other unit is cut to this one
        fitted = (r if r.budget in as_stated else replace(r, text=self.cut(r.text)) for r in with_words)
        return sorted(fitted, key=lambda reference: reference.text)
