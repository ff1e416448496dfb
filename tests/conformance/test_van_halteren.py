"""The paper's Tables 1 and 2, through the commands."""

import json

import pytest

from tests.corpora import corpus_path
from tests.lab import Lab

PUBLISHED = {
    (200, "sentence-f"): {"human": 0.213, "paper": 0.191},
    (200, "word-f"): {"human": 0.222, "paper": 0.215},
    (400, "sentence-f"): {"human": 0.250, "paper": 0.265},
    (400, "word-f"): {"human": 0.270, "paper": 0.294},
}


def test_the_manual_and_position_rows(tmp_path):
    lab = Lab(tmp_path / "home")
    report = json.loads(lab.run("load", corpus_path("duc2002"), "--name", "duc", "--json"))
    assert (report["topics"], report["documents"], report["extracts"]) == (59, 567, 232)
    for words in (200, 400):
        settings = ("--set", "lead_paragraphs=false", "--label", "paper")
        lab.run("run", "position", "--collection", "duc", "--words", words, *settings)
    for (words, metric), published in PUBLISHED.items():
        board = lab.board("--collection", "duc", "--words", words, "--metric", metric, "--min-references", 2)
        assert board["topics"] == 57
        ours = {row["name"]: row["mean"] for row in board["rows"] if row["name"] in published}
        assert ours == pytest.approx(published, abs=0.001)
