from evaluation.metrics.base import Scoring
from evaluation.metrics.ratings import RatingScorer
from summarizer.corpus import Budget, Kind, Reference, Summary, Topic
from summarizer.judgements import Rating

SCORER = RatingScorer(Scoring(Budget(250)))
TOPIC = Topic(
    "t",
    references=(Reference("A", Kind.ABSTRACT, "Rated."), Reference("B", Kind.ABSTRACT, "Not rated.")),
    ratings=(
        Rating("1", "responsiveness", 2),
        Rating("1", "responsiveness", 3),
        Rating("1", "responsiveness-overall", 1),
        *(Rating("1", f"linguistic-quality-{question}", mark) for question, mark in enumerate([5, 5, 4, 3, 3], 1)),
        Rating("A", "responsiveness", 5),
    ),
)


def test_ratings_are_averaged_and_an_unrated_summary_has_no_score():
    rated, unrated, ours = SCORER.score(TOPIC, [Summary("Text.", author=author) for author in ("1", "2", "")])
    assert rated == {"responsiveness": 2.5, "responsiveness-overall": 1, "linguistic-quality": 4}
    assert unrated == ours == {}


def test_only_rated_writers_of_references_are_scored():
    assert SCORER.score_people(TOPIC) == {"A": {"responsiveness": 5}}
