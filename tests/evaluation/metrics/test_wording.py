"""The ROUGE and vocabulary scorers."""

from itertools import permutations

import pytest

from evaluation.metrics.base import Scoring
from evaluation.metrics.rouge import RougeScorer
from evaluation.metrics.vocabulary import VocabularyScorer
from summarizer.corpus import Budget, Kind, Reference, Summary, Topic

SCORING = Scoring(Budget(20))
TEXTS = ["red foxes jump\nover dogs", "a red fox sleeps", "old dogs jump over red gates daily"]
both = pytest.mark.parametrize("scorer", [RougeScorer, VocabularyScorer])


def topic_with(*texts, authors="ABCD"):
    return Topic("t", references=tuple(Reference(a, Kind.ABSTRACT, t) for a, t in zip(authors, texts, strict=False)))


def score(scorer, text, *references, scoring=SCORING):
    return scorer(scoring).score(topic_with(*references), [Summary(text)])[0]


def test_rouge_is_stemmed_and_jackknifed_recall():
    values = score(RougeScorer, "children went", "child go", "child x y z")
    assert (values["rouge-1"], values["rouge-1-p"], values["rouge-2"]) == (0.625, 0.75, 0.5)
    assert len(values) == 21


def test_vocabulary_compares_sets_of_content_stems():
    values = score(VocabularyScorer, "The foxes, the fox, a gate", "Fox dens of red clay")
    assert values == {"vocabulary-r": 0.25, "vocabulary-p": 0.5, "vocabulary": pytest.approx(1 / 3)}


@both
def test_a_system_scores_the_mean_of_what_it_would_in_each_persons_place(scorer):
    text = "red dogs jump over a fox"
    in_place = [
        scorer(SCORING).score_people(topic_with(text, *TEXTS[:n], *TEXTS[n + 1 :]))["A"] for n in range(len(TEXTS))
    ]
    expected = {name: sum(values[name] for values in in_place) / len(TEXTS) for name in in_place[0]}
    assert score(scorer, text, *TEXTS) == pytest.approx(expected)


@both
def test_nobody_is_scored_against_their_own_text(scorer):
    people = scorer(SCORING).score_people(topic_with("red fox", "red fox", "old dog", authors="AAB"))
    assert {author: set(values.values()) for author, values in people.items()} == {"A": {0}, "B": {0}}
    assert scorer(SCORING).score_people(topic_with("red fox")) == {}


@both
def test_the_order_of_references_changes_nothing(scorer):
    assert len({tuple(score(scorer, "red dogs jump", *order).values()) for order in permutations(TEXTS)}) == 1


@both
@pytest.mark.parametrize("budget", [Budget(3), Budget(10, in_bytes=True)])
def test_only_the_summary_is_cut(scorer, budget):
    cut = score(
        scorer,
        " red\u00a0fox\nran over dogs" if budget.size == 3 else "red fox\nran over",
        *TEXTS,
        scoring=Scoring(budget),
    )
    assert cut == score(scorer, "red fox\nran", *TEXTS)


def test_a_nist_budget_in_bytes_is_the_scripts_byte_limit():
    text = "aa bb\ncc dd\nee ff"
    values = score(RougeScorer, text, text, scoring=Scoring(Budget(8, in_bytes=True), nist=True))
    assert (values["rouge-1"], values["rouge-l"]) == (1, 0.5)


@both
def test_a_reference_without_words_counts_for_nobody(scorer):
    assert score(scorer, "red fox", "...", *TEXTS) == score(scorer, "red fox", *TEXTS)
    assert score(scorer, "red fox", "...") == {}
    assert not scorer(SCORING).covers(topic_with("..."))


@both
def test_empty_summaries(scorer):
    assert set(score(scorer, "", *TEXTS).values()) == {0}
    assert scorer(SCORING).score(topic_with(*TEXTS), []) == []


@both
def test_against_extracts(scorer):
    topic = Topic("t", references=(Reference("A", Kind.ABSTRACT, "old dog"), Reference("A", Kind.EXTRACT, "red fox")))
    on_abstracts, on_extracts = scorer(SCORING), scorer(Scoring(SCORING.budget, Kind.EXTRACT))
    assert [max(s.score(topic, [Summary("red fox")])[0].values()) for s in (on_abstracts, on_extracts)] == [0, 1]
    assert on_abstracts.signature != on_extracts.signature


@pytest.mark.filterwarnings("ignore::evaluation.rouge.RougeWarning")
@pytest.mark.parametrize(("nist", "recall"), [(False, 0), (True, 1)])
def test_nist_mode_drops_accented_letters(nist, recall):
    assert score(RougeScorer, "café", "caf", scoring=Scoring(Budget(9), nist=nist))["rouge-1"] == recall
