"""The script's output, character for character."""

import re
from argparse import Namespace
from collections.abc import Iterator
from itertools import groupby

import numpy as np

from evaluation.rouge.command.bootstrap import average_and_interval, resampled_sums
from evaluation.rouge.comparison import Comparison
from evaluation.rouge.compiled import Floats
from evaluation.rouge.settings import Settings

_AVERAGE_SCORES, _POOL_COUNTS, _PRINT_COUNTS = range(3)  # the values of -t


def write_report(items: list[tuple[str, str]], comparison: Comparison, settings: Settings, options: Namespace) -> str:
    """Items are the system and the evaluation of each row of the comparison, one system after another."""
    values = comparison.scores if options.unit == _AVERAGE_SCORES else comparison.totals
    style = ".5f" if options.unit == _AVERAGE_SCORES else ".15g"
    lines = []
    for system, group in groupby(range(len(items)), key=lambda row: items[row][0]):
        rows = {f"{items[row][1]}.{system}": row for row in group}
        names = sorted(rows, key=_by_leading_number)
        listed = values[[rows[name] for name in names]]
        for column, summary in enumerate(_summaries(values[list(rows.values())], options)):
            label = f"{system} {settings.metrics[column]}"
            lines += ["-" * 45, *(f"{label} {line}" for line in summary)]
            if options.details:
                lines.append("." * 45)
                for name, (r, p, f) in zip(names, listed[:, column].tolist(), strict=True):
                    lines.append(f"{label} Eval {name} R:{r:{style}} P:{p:{style}} F:{f:{style}}")
    return "\n".join(lines) + "\n"


def _by_leading_number(name: str) -> tuple[str, int, str]:
    number = re.match(r"[0-9]+", name)
    return ("0", int(number[0]), name) if number else (name, 0, name)


def _summaries(values: Floats, options: Namespace) -> Iterator[list[str]]:
    """The lines that head each measure."""
    if options.unit == _PRINT_COUNTS:
        for models, peers, hits in values.cumsum(axis=0)[-1].tolist():
            yield [f"M_count: {int(models)} P_count: {int(peers)} H_count: {int(hits)}"]
        return
    sums = resampled_sums(values, options.resamples)
    samples = _scores_of(sums, options.alpha) if options.unit == _POOL_COUNTS else sums / len(values)
    for measure in average_and_interval(samples, float(options.confidence)).tolist():
        yield [
            f"Average_{letter}: {mean:.5f} ({options.confidence}%-conf.int. {low:.5f} - {high:.5f})"
            for letter, (mean, low, high) in zip("RPF", measure, strict=True)
        ]


def _scores_of(counts: Floats, alpha: float) -> Floats:
    """Here the script neither rounds nor takes ROUGE-W's root."""
    models, peers, hits = np.moveaxis(counts, -1, 0)
    recall, precision = _ratio(hits, models), _ratio(hits, peers)
    return np.stack((recall, precision, _ratio(precision * recall, (1 - alpha) * precision + alpha * recall)), axis=-1)


def _ratio(part: Floats, whole: Floats) -> Floats:
    return np.divide(part, whole, out=np.zeros_like(part), where=whole > 0)
