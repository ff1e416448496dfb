"""ROUGE on the boards, with NIST's settings for DUC 2006."""

from dataclasses import replace

from evaluation.metrics.base import Scoring
from evaluation.metrics.wording import Rows, WordingScorer, recall_precision_f
from evaluation.rouge.settings import Settings

_MEASURES = {
    "rouge-1": "single words",
    "rouge-2": "pairs of adjacent words",
    "rouge-3": "runs of three words",
    "rouge-4": "runs of four words",
    "rouge-l": "words in the same order",
    "rouge-w": "words in the same order, with more weight for unbroken runs",
    "rouge-su4": "single words and in pairs with up to four words between",
}


class RougeScorer(WordingScorer):
    metrics = tuple(
        metric for name, what in _MEASURES.items() for metric in recall_precision_f(name, name.upper(), what, bare="r")
    )

    def __init__(self, scoring: Scoring) -> None:
        super().__init__(scoring)
        # Where NIST set a budget in bytes it scored with -b, which cuts the references too.
        max_bytes = scoring.budget.size if scoring.nist and scoring.budget.in_bytes else 0
        self._for_people = Settings(tuple(_MEASURES), stem=True, max_bytes=max_bytes, nist=scoring.nist)
        self._for_systems = replace(self._for_people, jackknife=True)

    @property
    def signature(self) -> str:
        return f"{self._for_systems.signature}|against:{self.scoring.against}|cut:{self.scoring.budget}"

    def cut(self, text: str) -> str:
        return text if self._for_systems.max_bytes else super().cut(text)

    def compare(self, texts: list[str], references: list[list[str]], *, jackknife: bool) -> Rows:
        from evaluation.rouge.comparison import compare  # loads numba

        scores = compare(self._for_systems if jackknife else self._for_people, texts, references).scores
        return scores.reshape(len(texts), len(self.metrics)).tolist()
