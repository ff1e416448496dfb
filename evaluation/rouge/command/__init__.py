"""A replacement for ROUGE-1.5.5.pl: the same flags, configurations, summary formats and output."""

import sys
import warnings
from argparse import Namespace
from functools import cache

from evaluation.rouge.command.configuration import Evaluation, read_list, read_xml
from evaluation.rouge.command.options import parse_options, settings_from
from evaluation.rouge.command.summaries import read_summary
from evaluation.rouge.settings import RougeWarning
from summarizer.errors import InputError


def main(argv: list[str]) -> int:
    """Prints the report, and returns the exit status."""
    report, status = "", 0
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", RougeWarning)
        try:
            report = _run(parse_options(argv))
        except SystemExit as stop:  # argparse has printed the help, or what is wrong
            return int(stop.code or 0)
        except InputError as error:
            print(f"Error: {error}", file=sys.stderr)
            status = 1
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        print(f"*ROUGE Warning: {message}", file=sys.stderr)
    sys.stdout.write(report)
    return status


def _run(options: Namespace) -> str:
    settings = settings_from(options)
    if options.verbose:
        print(settings.signature, file=sys.stderr)
    systems, evaluations = _chosen(options)
    # In the order of the script's bootstrap, which draws items by their sorted names.
    items = [
        (system, e)
        for system in systems
        for e in sorted(evaluations, key=lambda e: f"{e.id}.{system}")
        if system in e.peers
    ]
    read = cache(lambda path, layout: read_summary(path, layout, unicode=options.unicode))
    summaries = [read(e.peers[system], e.layout) for system, e in items]
    references = [[read(path, e.layout) for path in e.models] for _, e in items]

    from evaluation.rouge.command.report import write_report  # these load numba, which a mistake need not wait for
    from evaluation.rouge.comparison import compare

    comparison = compare(settings, summaries, references)
    for index in comparison.wordless:
        warnings.warn(f"a model of evaluation {items[index][1].id} has no words", RougeWarning, stacklevel=1)
    return write_report([(system, e.id) for system, e in items], comparison, settings, options)


def _chosen(options: Namespace) -> tuple[list[str], list[Evaluation]]:
    if options.layout:
        system = options.system or "X"
        return [system], read_list(options.config, options.layout, system)
    evaluations = read_xml(options.config)
    systems = sorted({system for evaluation in evaluations for system in evaluation.peers})
    if not options.all:
        if options.system not in systems:
            problem = f"There is no system “{options.system}”" if options.system else "No system is named"
            raise InputError(f"{problem}. Use -a for all, or choose from: {', '.join(systems)}.")
        systems = [options.system]
    for system in systems:
        if missing := [e.id for e in evaluations if system not in e.peers]:
            shown = ", ".join(missing[:5]) + (", ..." if missing[5:] else "")
            message = f"peer {system} is averaged without the {len(missing)} evaluations that lack it: {shown}"
            warnings.warn(message, RougeWarning, stacklevel=1)
    return systems, evaluations
