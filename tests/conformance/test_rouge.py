from statistics import fmean

import pytest

from evaluation.metrics.base import Scoring
from evaluation.metrics.rouge import RougeScorer
from evaluation.rouge.command import main
from summarizer.corpus import Budget, Kind, Reference, Summary, Topic
from tests.conformance.duc2006_rouge import MODELS, OUTPUT, PEERS, nist_arguments
from tests.corpora import corpus_path


def test_the_command_reproduces_nists_output_for_duc_2006(tmp_path, capsys):
    corpus = corpus_path("duc2006")
    assert main(nist_arguments(corpus, tmp_path)) == 0
    lines = capsys.readouterr().out.split("\n")
    assert lines == (corpus / OUTPUT).read_text().split("\n")
    assert sum(" Eval " in line for line in lines) == 50_400


def test_the_scorer_gives_nists_rouge_2_for_systems_and_people():
    corpus, scorer = corpus_path("duc2006"), RougeScorer(Scoring(Budget(250), nist=True))
    recalls = {}
    for number in range(601, 651):
        models = sorted((corpus / MODELS).glob(f"D0{number}.*"))
        topic = Topic(
            "t", references=tuple(Reference(m.name[-1], Kind.ABSTRACT, m.read_text("latin-1")) for m in models)
        )
        scores = scorer.score_people(topic)
        for system in ("1", "24"):
            text = (corpus / PEERS / f"{models[0].stem}.{system}").read_text("latin-1")
            [scores[system]] = scorer.score(topic, [Summary(text)])
        for author, values in scores.items():
            recalls.setdefault(author, []).append(values["rouge-2"])
    rows = [line.split() for line in (corpus / OUTPUT).read_text().splitlines() if " ROUGE-2 Eval " in line]
    published = {author: fmean(float(row[4][2:]) for row in rows if row[0] == author) for author in recalls}
    assert {author: fmean(values) for author, values in recalls.items()} == pytest.approx(published, abs=0.00001)
