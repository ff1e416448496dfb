from itertools import product

import numpy as np
import pytest

from evaluation.statistics import Comparison, compare
from evaluation.statistics.significance import LEVEL, SignFlips
from tests.evaluation.statistics.simulations import FIELDS, all_pairs, normal


@pytest.mark.parametrize("draw", FIELDS.values(), ids=FIELDS)
def test_like_systems_seldom_yield_a_winner(draw):
    random = np.random.default_rng(0)
    false_winners = sum((SignFlips(draw(random, (8, 30))).test(all_pairs(8)).p <= LEVEL).any() for _ in range(600))
    assert 0.015 <= false_winners / 600 <= 0.07


def test_real_gaps_do_not_let_false_ones_through():
    random, pairs = np.random.default_rng(1), all_pairs(8)
    tiers = np.repeat([0, 3], 4)
    alike = tiers[pairs[:, 0]] == tiers[pairs[:, 1]]
    found = np.array([SignFlips(normal(random, (8, 30)) + tiers[:, None]).test(pairs).p <= LEVEL for _ in range(600)])
    assert found[:, ~alike].all()
    assert 0.025 <= found[:, alike].any(axis=1).mean() <= 0.07


@pytest.mark.parametrize("gaps", [False, True])
def test_p_values_match_an_enumeration_of_every_flip(gaps):
    matrix = np.random.default_rng(2).normal(size=(4, 11)) + np.array([[0], [0.6], [1.2], [2]])
    if gaps:
        matrix[0, 0] = matrix[2, 5] = np.nan
    pairs = all_pairs(4)
    differences = np.nan_to_num(matrix[pairs[:, 0]] - matrix[pairs[:, 1]])
    flipped = np.abs(np.array(list(product([1, -1], repeat=11))) @ differences.T) / np.linalg.norm(differences, axis=1)
    observed = flipped[0]
    steps = np.array([np.mean(flipped[:, observed <= z].max(axis=1) >= z - 1e-9) for z in observed])
    expected = [steps[observed >= z].max() for z in observed]
    assert SignFlips(matrix).test(pairs).p == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize(("share", "found"), [(1.01, True), (0.99, False)])
def test_the_detectable_gap_is_where_the_test_turns(share, found):
    noise = np.random.default_rng(3).normal(size=40)
    matrix = np.array([noise - noise.mean(), np.zeros(40)])
    matrix[0] += SignFlips(matrix).test(all_pairs(2)).detectable_gap
    gap = SignFlips(matrix).test(all_pairs(2)).detectable_gap
    matrix[0] += share * gap - matrix[0].mean()
    assert (SignFlips(matrix).test(all_pairs(2)).p[0] <= LEVEL) == found


def test_compare_counts_wins_on_shared_topics():
    result = compare({"a": 0.5, "b": 0.1 + 0.2, "c": 0.1, "d": 0.9, "e": 1}, {"a": 0.1, "b": 0.3, "c": 0.2, "d": 0.4})
    assert (result.wins, result.ties, result.losses) == (2, 1, 1)
    assert result.low < result.difference == pytest.approx(0.2)
    assert result.p == pytest.approx(0.5, abs=0.02)


def test_compare_flips_whole_groups():
    ahead, behind = ({f"t{topic}": score for topic in range(30)} for score in (0.4, 0.3))
    assert compare(ahead, behind).p < 0.001
    assert compare(ahead, behind, {f"t{topic}": f"g{topic % 3}" for topic in range(30)}).p == pytest.approx(
        0.25, abs=0.02
    )


def test_compare_without_shared_topics():
    assert compare({"a": 1}, {"b": 1}) == Comparison(None, None, None, None, 0, 0, 0)
