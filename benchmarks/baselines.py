"""The classic baselines beside sumy's, on DUC 2006: speed from raw text, then ROUGE.

    pip install sumy
    python -m benchmarks.baselines [speed] [rouge]

Both sides get the same text, use stems and stop words, and pass over a sentence that does not fit.
"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from statistics import fmean
from types import SimpleNamespace
from typing import Any

from nltk import word_tokenize
from punkt import tokenizer_for
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.kl import KLSummarizer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.sum_basic import SumBasicSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

from benchmarks.timing import median_seconds, side_by_side, table
from evaluation.extraction import Variant, extract
from evaluation.metrics.base import Scoring
from evaluation.metrics.rouge import RougeScorer
from summarizer.corpus import Budget, Summary, Topic
from summarizer.language.stems import stem
from summarizer.readers import document_from_text
from summarizer.systems import SYSTEMS
from tests.corpora import corpus_topics

BUDGET = Budget(250)
METRICS = ("rouge-1", "rouge-2", "rouge-su4")
KL_PICKS = 40


class OfflineTokenizer(Tokenizer):
    """sumy's, with the Punkt model that Sumlab installs in place of NLTK's download."""

    def _get_sentence_tokenizer(self, language: str) -> Any:
        return tokenizer_for(language)

    def _get_word_tokenizer(self, language: str) -> Any:
        return SimpleNamespace(tokenize=lambda text: word_tokenize(text, preserve_line=True))


class StoppedKl(KLSummarizer):
    """sumy's KL ranks every sentence, in cubic time. This stops it after more picks than an extract can use."""

    def _compute_ratings(self, sentences: Sequence[Any]) -> dict[Any, int]:
        self._unpicked, self._picked = list(sentences), []
        with suppress(StopIteration):
            super()._compute_ratings(sentences)
        return dict.fromkeys(sentences, -KL_PICKS) | {sentence: -rank for rank, sentence in enumerate(self._picked)}

    def _find_index_of_best_sentence(self, divergences: list[float]) -> int:
        index = super()._find_index_of_best_sentence(divergences)
        self._picked.append(self._unpicked.pop(index))
        if len(self._picked) == KL_PICKS:
            raise StopIteration
        return index


SUMY = {"lexrank": LexRankSummarizer, "textrank": TextRankSummarizer, "sumbasic": SumBasicSummarizer, "kl": StoppedKl}
TOKENIZER = OfflineTokenizer("english")


def raw_texts(topic: Topic) -> list[str]:
    return [" ".join(sentence.text for sentence in document.body) for document in topic.documents]


def by_sumy(name: str, texts: list[str]) -> Summary:
    def fill(ranked: Sequence[Any]) -> list[Any]:
        chosen, room = [], BUDGET.size
        for entry in ranked:
            if (words := len(str(entry.sentence).split())) <= room:
                chosen.append(entry)
                room -= words
        return chosen

    summarizer = SUMY[name](Stemmer("english"))
    summarizer.stop_words = get_stop_words("english")
    document = PlaintextParser.from_string("\n\n".join(texts), TOKENIZER).document
    return Summary("\n".join(map(str, summarizer(document, fill))))


def by_sumlab(name: str, texts: list[str]) -> Summary:
    """As sumy works: no question, no other topics, and no stems remembered from an earlier call."""
    stem.cache_clear()
    topic = Topic("raw", tuple(document_from_text(str(number), text) for number, text in enumerate(texts)))
    return on_collection(name, [topic])[0]


def on_collection(name: str, topics: Sequence[Topic], **settings: Any) -> list[Summary]:
    system = SYSTEMS[name](SYSTEMS[name].parameter_model(**settings))
    (extracts,) = extract([Variant(system, BUDGET)], topics)
    return [extracts[topic.id][0] for topic in topics]


def speed(topics: Sequence[Topic]) -> str:
    topic = min(topics, key=lambda topic: abs(len(topic.candidates) - 700))
    texts = raw_texts(topic)
    results = [
        (
            f"{name}, {len(topic.candidates)} sentences",
            median_seconds(lambda name=name: by_sumlab(name, texts)),
            "sumy",
            median_seconds(lambda name=name: by_sumy(name, texts), 3, warm_up=False),
        )
        for name in SUMY
    ]
    return side_by_side(results)


def rouge(topics: Sequence[Topic]) -> str:
    scorer = RougeScorer(Scoring(BUDGET))

    def recall(summaries: Sequence[Summary]) -> str:
        scores = [scorer.score(topic, [summary])[0] for topic, summary in zip(topics, summaries, strict=True)]
        return " ".join(f"{fmean(score[metric] for score in scores):.4f}" for metric in METRICS)

    def row(name: str) -> list[str]:
        raw = [recall([by(name, raw_texts(t)) for t in topics]) if name in SUMY else "" for by in (by_sumy, by_sumlab)]
        return [name, *raw, *(recall(on_collection(name, topics, readable=readable)) for readable in (False, True))]

    header = ("ROUGE-1, -2, -SU4", "sumy", "Sumlab, as sumy", "Sumlab, default", "Sumlab, readable")
    return table(header, map(row, (*SUMY, "centroid", "mmr", "coverage")))


if __name__ == "__main__":
    for part in (speed, rouge):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(part(corpus_topics("duc2006")), end="\n\n", flush=True)
