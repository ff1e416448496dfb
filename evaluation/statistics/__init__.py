"""Intervals, paired tests and correlations over tables of scores. Plain numpy, so that a first call is quick too."""

from evaluation.statistics.comparison import Comparison, compare
from evaluation.statistics.intervals import Interval, mean_interval

__all__ = ["Comparison", "Interval", "compare", "mean_interval"]
