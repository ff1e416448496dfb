"""Times the statistics, and measures their errors by simulation: OMP_NUM_THREADS=1 python -m benchmarks.leaderboard"""

from functools import partial

import numpy as np

from benchmarks.timing import duration, median_seconds, table
from evaluation.leaderboard import Entry, build_leaderboard
from evaluation.statistics.correlation import correlate
from evaluation.statistics.significance import LEVEL, SignFlips
from tests.evaluation.statistics.simulations import FIELDS, SHAPES, all_pairs, coverage


def scores(systems: int, topics: int, seed: int = 0) -> dict[str, dict[str, float]]:
    matrix = np.random.default_rng(seed).random((systems, topics)).tolist()
    return {f"s{system}": {f"t{t}": score for t, score in enumerate(row)} for system, row in enumerate(matrix)}


def speeds() -> list[tuple[str, str]]:
    jobs = {}
    for systems, topics in ((50, 50), (200, 5000)):
        entries = [Entry(name, "system", row) for name, row in scores(systems, topics).items()]
        groups = {topic: topic for topic in entries[0].scores}
        jobs[f"Board of {systems} by {topics:,}"] = partial(build_leaderboard, entries, groups, "s0")
    jobs["Correlation on 35 by 50"] = partial(correlate, scores(35, 50), scores(35, 50, seed=1))
    return [(job, duration(median_seconds(work, repeats=1, warm_up=False))) for job, work in jobs.items()]


def coverages(sizes: tuple[int, ...]) -> list[list[str]]:
    return [
        [shape, *(f"{coverage(draw(np.random.default_rng(1), (20_000, size)), truth):.1%}" for size in sizes)]
        for shape, (draw, truth) in SHAPES.items()
    ]


def false_winners() -> list[tuple[str, str]]:
    random, pairs = np.random.default_rng(1), all_pairs(10)
    return [
        (
            name,
            f"{np.mean([(SignFlips(draw(random, (10, 30))).test(pairs).p <= LEVEL).any() for _ in range(4000)]):.1%}",
        )
        for name, draw in FIELDS.items()
    ]


if __name__ == "__main__":
    print(table(("Job, first call", "CPU time"), speeds()), end="\n\n")
    print(table(("Coverage", "10 topics", "20", "50", "200"), coverages((10, 20, 50, 200))), end="\n\n")
    print(table(("Ten like systems, 30 topics", "Boards with a false winner"), false_winners()))
