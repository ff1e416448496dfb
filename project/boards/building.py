"""Builds a board from stored scores, in a number of queries that does not grow with its rows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from statistics import fmean

import numpy as np

from evaluation.curves import CURVE_POINTS
from evaluation.leaderboard import RANKED, Entry, build_leaderboard
from evaluation.sheets import LENGTH, Sheet
from evaluation.statistics.intervals import mean_interval
from evaluation.statistics.tables import known, score_matrix
from project.boards.query import BoardQuery
from project.boards.report import Board, Column, Curve, Estimate, RowDetail
from project.boards.rows import RowKey, RowLabel, label_rows
from project.runs.measures import Measure
from project.runs.models import Evaluation, Run, ScoreSheet
from summarizer.errors import InputError

USUAL_BASELINE = "position"


@dataclass(frozen=True)
class _Ingredients:
    """Equal where the board would be: a stored sheet never changes."""

    stamp: tuple[object, ...]
    query: BoardQuery
    labels: tuple[tuple[RowKey, RowLabel], ...]
    sheet_ids: tuple[int, ...]
    evaluations: Sequence[tuple[Measure, Evaluation]] = field(compare=False)


@dataclass(frozen=True)
class _Scored:
    """One measure's sheets by row name, and the topics that count."""

    measure: Measure
    signature: str
    groups: Mapping[str, str]
    sheets: Mapping[str, Sheet]

    def column(self, row: str, name: str) -> dict[str, float]:
        scores = self.sheets[row].column(name) if row in self.sheets else {}
        return scores if scores.keys() <= self.groups.keys() else {t: v for t, v in scores.items() if t in self.groups}


def build_board(measures: Sequence[Measure], runs: Sequence[Run], query: BoardQuery) -> Board | None:
    """The board as far as it is scored; None until the first measure has its references' own rows."""
    evaluations = [(measure, evaluation) for measure in measures if (evaluation := measure.evaluation())]
    if not evaluations or evaluations[0][0] != measures[0] or not evaluations[0][1].has_given_rows:
        return None
    stored = ScoreSheet.objects.filter(evaluation__in=[evaluation for _, evaluation in evaluations])
    listed = stored.exclude(run__listed=False).values_list("pk", "source", "run", "author")
    keys = {pk: RowKey(source, run, author) for pk, source, run, author in listed}
    labels = label_rows(keys.values(), runs, measures[0].scorer.oracle_method)
    sheet_ids = tuple(sorted(pk for pk, key in keys.items() if key in labels))
    stamp = (measures[0].task.collection.created_at, *(evaluation.pk for _, evaluation in evaluations))
    return _build(_Ingredients(stamp, query, tuple(labels.items()), sheet_ids, evaluations))


@lru_cache(maxsize=16)
def _build(ingredients: _Ingredients) -> Board:
    query, labels = ingredients.query, dict(ingredients.labels)
    main, *beside = all_scored = _load(ingredients)
    metric, task = main.measure.metric, main.measure.task
    if not main.groups:
        raise InputError(f"No topic of {task.collection} has {max(query.min_references, 1)} references or more.")
    entries = [Entry(label.name, label.kind, main.column(label.name, metric.name)) for label in labels.values()]
    scored = [entry for entry in entries if entry.scores]
    usual = USUAL_BASELINE if any(entry.name == USUAL_BASELINE for entry in scored) else None
    leaderboard = build_leaderboard(scored, main.groups, query.baseline or usual, missing_is_zero=not metric.by_people)
    ranked = [row.name for row in leaderboard.ranked]
    return Board(
        collection=task.collection.name,
        unit=task.unit,
        budget=task.budget,
        metric=metric,
        signature=main.signature,
        leaderboard=leaderboard,
        groups=main.groups,
        details={label.name: _detail(main, key, label) for key, label in labels.items()},
        columns=tuple(_column(each, [row.name for row in leaderboard.rows], ranked) for each in beside),
        curves=_curves(all_scored, ranked),
        unscored=tuple(e.name for e in entries if not e.scores and e.kind in RANKED and e.name in main.sheets),
    )


def _load(ingredients: _Ingredients) -> list[_Scored]:
    labels, least = dict(ingredients.labels), ingredients.query.min_references
    sheets: dict[int, dict[str, Sheet]] = {evaluation.pk: {} for _, evaluation in ingredients.evaluations}
    for row in ScoreSheet.objects.filter(pk__in=ingredients.sheet_ids):
        sheets[row.evaluation_id][labels[RowKey(row.source, row.run_id, row.author)].name] = row.sheet
    return [
        _Scored(
            measure,
            measure.signature(evaluation) + (f"|min-references:{least}" if least > 1 else ""),
            {topic: group for topic, group, references in evaluation.topics if references >= least},
            sheets[evaluation.pk],
        )
        for measure, evaluation in ingredients.evaluations
    ]


def _detail(scored: _Scored, key: RowKey, label: RowLabel) -> RowDetail:
    lengths = list(scored.column(label.name, LENGTH).values())
    over_budget = sum(length > scored.measure.task.size for length in lengths)
    return RowDetail(label.note, key.run_id, fmean(lengths) if lengths else None, over_budget)


def _estimates(matrix: np.ndarray, groups: Mapping[str, str]) -> list[Estimate]:
    intervals = zip(*mean_interval(matrix, list(groups.values())), strict=True)
    return [Estimate(float(mean), known(low), known(high)) for mean, low, high in intervals]


def _column(scored: _Scored, rows: Sequence[str], ranked: Sequence[str]) -> Column:
    metric = scored.measure.metric
    scores = {row: column for row in rows if (column := scored.column(row, metric.name))}
    matrix = score_matrix(scores.values(), list(scored.groups))
    if not metric.by_people:
        matrix[np.isnan(matrix) & np.isin(list(scores), ranked)[:, None]] = 0
    estimates = _estimates(matrix, scored.groups) if scores else []
    return Column(metric, scored.signature, dict(zip(scores, estimates, strict=True)))


def _curves(all_scored: Sequence[_Scored], rows: Sequence[str]) -> tuple[Curve, ...]:
    by_family = {scored.measure.family: scored for scored in all_scored}
    if "curves" not in by_family:
        return ()
    scored, curves = by_family["curves"], []
    for row in rows:
        if scored.column(row, "curve-area"):
            matrix = np.nan_to_num(scored.sheets[row].block(list(scored.groups), CURVE_POINTS))
            point = _operating_point(by_family["overlap"], row) if "overlap" in by_family else None
            curves.append(Curve(row, tuple(_estimates(matrix.T, scored.groups)), point))
    return tuple(curves)


def _operating_point(overlap: _Scored, row: str) -> tuple[float, float] | None:
    recall, precision = overlap.column(row, "word-r"), overlap.column(row, "word-p")
    return (
        (sum(recall.values()) / len(overlap.groups), sum(precision.values()) / len(overlap.groups)) if recall else None
    )
