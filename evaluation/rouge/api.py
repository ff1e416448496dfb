"""ROUGE for Python programs."""

import gc
import warnings
from collections.abc import Iterable, Sequence
from itertools import chain, repeat
from typing import NamedTuple

from evaluation.rouge.settings import RougeWarning, Settings
from summarizer.errors import InputError


class Score(NamedTuple):
    recall: float
    precision: float
    f: float
    signature: str


class Rouge(Settings):
    def score(self, summaries: Iterable[str], references: Iterable[str | Iterable[str]]) -> list[dict[str, Score]]:
        """Score each summary against its own reference, or list of references. Texts have one sentence per line."""
        from evaluation.rouge.comparison import compare  # loads numba

        comparison = compare(self, *_checked(summaries, references))
        if comparison.wordless:
            first, count = comparison.wordless[0], len(comparison.wordless)
            message = f"Summaries with a reference that has no words: {count}, the first at index {first}."
            warnings.warn(message, RougeWarning, stacklevel=2)
        return self._as_scores(comparison.scores.ravel().tolist())

    def _as_scores(self, values: list[float]) -> list[dict[str, Score]]:
        """This takes as long as scoring a short pair, so neither Python code nor the collector runs per score."""
        numbers = iter(values)
        scores = map(tuple.__new__, repeat(Score), zip(numbers, numbers, numbers, repeat(self.signature)))
        rows = zip(*[scores] * len(self.metrics), strict=True)
        collecting = gc.isenabled()
        gc.disable()
        try:
            return list(map(dict, map(zip, repeat(self.metrics), rows)))
        finally:
            if collecting:
                gc.enable()


def _checked(
    summaries: Iterable[str], references: Iterable[str | Iterable[str]]
) -> tuple[Sequence[str], Sequence[Sequence[str]]]:
    if isinstance(summaries, str) or isinstance(references, str):
        raise InputError("Give a list of summaries and a list of their references, even for one pair.")
    texts = list(summaries)
    groups = [own if isinstance(own, list) else _listed(own) for own in references]
    if len(texts) != len(groups):
        raise InputError(f"There are {len(texts)} summaries, but references for {len(groups)}.")
    if not all(groups):
        raise InputError(f"The summary at index {groups.index([])} has no reference.")
    for kind in set(map(type, chain(texts, *groups))):
        if not issubclass(kind, str):
            raise InputError(f"Summaries and references must be strings, but one is of type {kind.__name__}.")
    return texts, groups


def _listed(references: str | Iterable[str]) -> list[str]:
    return [references] if isinstance(references, str) or not isinstance(references, Iterable) else list(references)
