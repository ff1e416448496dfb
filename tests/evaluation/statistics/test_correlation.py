import numpy as np
import pytest
from scipy import stats

from evaluation.statistics.correlation import _coefficients, correlate

SCIPY = {"pearson": stats.pearsonr, "spearman": stats.spearmanr, "kendall": stats.kendalltau}


def table(matrix):
    return {f"s{s}": {f"t{t}": float(v) for t, v in enumerate(row) if v == v} for s, row in enumerate(matrix)}


def judged(seed, systems=12, topics=9):
    """A metric, and ratings from 1 to 5 that follow it loosely and so hold many ties."""
    random = np.random.default_rng(seed)
    metric = random.normal(size=(systems, 1)) + random.normal(size=(systems, topics))
    return metric, np.clip(np.round(3 + metric + random.normal(size=metric.shape)), 1, 5)


@pytest.mark.parametrize("name", SCIPY)
def test_both_levels_equal_scipy_on_the_summaries_that_were_judged(name):
    metric, human = judged(0)
    human[0, :4] = human[5, 2] = human[11] = np.nan
    result = correlate(table(metric), table(human))
    metric, human = np.where(np.isnan(human), np.nan, metric)[:11], human[:11]
    by_topic = [SCIPY[name](x[y == y], y[y == y])[0] for x, y in zip(metric.T, human.T, strict=True)]
    assert getattr(result.summary, name).value == pytest.approx(np.mean(by_topic))
    assert getattr(result.system, name).value == pytest.approx(SCIPY[name](*np.nanmean([metric, human], axis=2))[0])
    assert (result.system.n, result.summary.n, len(result.summary.points)) == (11, 9, 94)


def test_counts_stand_for_systems_drawn_several_times():
    x, y = (scores[:, 0] for scores in judged(1))
    counts = np.array([3, 0, 1, 2, 0, 1, 1, 0, 2, 1, 0, 1])
    expected = [function(np.repeat(x, counts), np.repeat(y, counts))[0] for function in SCIPY.values()]
    assert _coefficients(x, y, counts[None].astype(float))[:, 0] == pytest.approx(expected)


def test_the_coefficient_recomputes_from_the_points():
    level = correlate(*map(table, judged(2))).system
    _, _, metric, human = zip(*level.points, strict=True)
    assert level.pearson.value == pytest.approx(np.corrcoef(metric, human)[0, 1])


def test_a_topic_where_everyone_got_the_same_mark_is_left_out():
    metric, human = judged(3)
    human[:, 0] = 0.1
    with_it, without = correlate(table(metric), table(human)), correlate(table(metric[:, 1:]), table(human[:, 1:]))
    assert with_it.summary.n == 8
    assert with_it.summary.pearson.value == pytest.approx(without.summary.pearson.value)


@pytest.mark.parametrize("matrix", [[], [[1, 2], [2, 1]], [[0.3, 0.3]] * 5])
def test_what_cannot_be_computed_is_none(matrix):
    result = correlate(table(matrix), table(matrix))
    assert result.system.pearson == result.summary.kendall == (None, None, None)


def test_the_order_of_systems_and_topics_plays_no_part():
    tables = [table(scores) for scores in judged(4)]
    backwards = [{system: dict(reversed(t[system].items())) for system in reversed(t)} for t in tables]
    assert correlate(*tables) == correlate(*backwards)


def test_copies_within_a_group_do_not_narrow_the_interval():
    metric, human = judged(5)
    copied = correlate(*(table(np.tile(s, 4)) for s in (metric, human)), {f"t{t}": f"t{t % 9}" for t in range(36)})
    assert copied.summary.pearson == pytest.approx(correlate(table(metric), table(human)).summary.pearson)


def test_intervals_hold_the_true_correlation():
    random, held = np.random.default_rng(6), 0
    for _ in range(60):
        x, noise = random.normal(size=(2, 20, 1)) + random.normal(size=(2, 20, 10))
        result = correlate(table(x), table(0.6 * x + 0.8 * noise))
        held += np.array([level.pearson.low <= 0.6 <= level.pearson.high for level in (result.system, result.summary)])
        assert result.summary.pearson.high - result.summary.pearson.low < 0.8
    assert min(held) >= 54
