"""Scores drawn from known distributions, for the tests and for benchmarks/leaderboard.py."""

from itertools import combinations

import numpy as np

from evaluation.statistics import mean_interval

# How to draw scores, and their true mean.
SHAPES = {
    "normal": (lambda random, size: random.normal(0.3, 0.1, size), 0.3),
    "skewed": (lambda random, size: random.exponential(0.1, size), 0.1),
    "heavy tails": (lambda random, size: random.laplace(0, 0.1, size), 0),
    "ratings": (lambda random, size: 1 + random.binomial(4, 0.3, size), 2.2),
    "40% zeros": (lambda random, size: (random.random(size) > 0.4) * random.beta(1.5, 6, size), 0.12),
    "70% zeros": (lambda random, size: (random.random(size) > 0.7) * random.beta(1.5, 6, size), 0.06),
}


def coverage(scores, truth, groups=None):
    _, low, high = mean_interval(scores, groups)
    return np.mean((low <= truth) & (truth <= high))


def all_pairs(count):
    return np.array(list(combinations(range(count), 2)))


def normal(random, size):
    return random.normal(size=size[1]) + random.normal(size=size)


def mostly_zeros(random, size):
    return random.exponential(size=size[1]) * random.exponential(size=size) * (random.random(size) > 0.6)


def with_gaps(random, size):
    return np.where(random.random(size) < 0.2, np.nan, normal(random, size))


# How to draw a table of systems by topics in which no system is better.
FIELDS = {"normal": normal, "60% zeros": mostly_zeros, "20% not judged": with_gaps}
