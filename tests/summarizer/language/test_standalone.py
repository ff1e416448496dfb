import pytest

from summarizer.language.standalone import FORM_CHECKS, leans_on_previous


@pytest.mark.parametrize(
    "text",
    [
        "The river rose by two metres on Monday night.",
        "iPhone sales in the valley fell by a third (the worst year yet).",
        '"We will rebuild the bridge by spring," said Ana Ruiz, the mayor.',
        "It is likely that the river will rise again on Tuesday.",
        "This year the river has risen higher than ever before.",
        "Italy sent forty pumps to the flooded towns on Monday.",
        "So far the flood has closed eleven roads in the valley.",
        "When Ana Ruiz arrived, she found the town hall under water.",
        "The valley's farms send most of their fruit to buyers across the western U.S.",
    ],
)
def test_a_whole_statement_stands_alone(text):
    assert all(check(text) for check in FORM_CHECKS)
    assert not leans_on_previous(text)


@pytest.mark.parametrize(
    "text",
    [
        "Roads closed.",
        "and the river rose by two metres on Monday night.",
        "Here is a list of the roads that are closed:",
        "Who could have known that the river would rise so far?",
        "The river rose by two metres, according to the U.S.",
        "RIVER RISES BY TWO METRES AS TOWNS ARE CUT OFF.",
        "LIMA, Peru (AP) _ The river rose by two metres on Monday.",
        "LIMA -- The river rose by two metres on Monday night.",
        "• Close the roads when the river rises by two metres.",
        "A map of the closed roads is at www.example.org for drivers.",
        '"The river rose by two metres on Monday night.',
    ],
)
def test_fragments_and_datelines_fail_a_check(text):
    assert not all(check(text) for check in FORM_CHECKS)


@pytest.mark.parametrize(
    "text",
    [
        "She ordered the bridge closed.",
        "It rose by two metres.",
        "But the bridge held.",
        "On Monday, he closed the bridge.",
        "The council also closed the bridge.",
        "The bridge would hold, she said.",
        "``The bridge will hold,'' the engineer said.",
        "Ruiz made the remarks at the bridge.",
    ],
)
def test_a_sentence_that_points_back_leans(text):
    assert leans_on_previous(text)
