"""The script's flags."""

import re
from argparse import SUPPRESS, ArgumentParser, Namespace
from pathlib import Path

from evaluation.rouge.settings import Settings
from summarizer.errors import InputError

MAX_RESAMPLES = 1_000_000


def parse_options(argv: list[str]) -> Namespace:
    parser = ArgumentParser("sumlab rouge", description="Score summaries as ROUGE-1.5.5.pl does.", add_help=False)
    add = parser.add_argument
    add("config", type=Path, metavar="CONFIG", help="an XML configuration, or with -z a list of files")
    add("system", nargs="?", metavar="SYSTEM-ID", help="the peer to score; with -z, the name to print")
    add("-h", "-H", "--help", action="help", help="show this help")
    add("-a", dest="all", action="store_true", help="score every peer")
    add("-z", dest="layout", metavar="SPL|SEE|ISI", help="CONFIG lists a peer and its models on each line")

    add("-n", dest="longest", type=int, default=0, metavar="N", help="compute ROUGE-1 to ROUGE-N")
    add("-x", dest="lcs", action="store_false", help="leave out ROUGE-L")
    add("-w", dest="weight", type=number, help="compute ROUGE-W with this weight, usually 1.2")
    add("-2", dest="gap", type=int, help="compute ROUGE-S, skipping at most GAP words (any number if negative)")
    add("-u", dest="unigrams", action="store_true", help="with -2, compute ROUGE-SU instead")
    add("-U", dest="both", action="store_true", help="with -2, compute ROUGE-SU as well")

    add("-m", dest="stem", action="store_true", help="stem words")
    add("-s", dest="stop", action="store_true", help="remove stop words")
    add("-l", dest="words", type=int, default=0, help="cut peers and models to this many words")
    add("-b", dest="bytes", type=int, default=0, help="cut peers and models to this many bytes")
    add("--unicode", action="store_true", help="read UTF-8, and count letters outside ASCII as the script does not")

    add("-f", dest="formula", choices=("A", "B"), default="A", help="pool the models (A), or take the best (B)")
    add("-p", dest="alpha", type=float, default=0.5, help="the weight of precision in F (0.5)")
    add(
        "-t",
        dest="unit",
        type=int,
        choices=(0, 1, 2),
        default=0,
        help="average scores (0), pool or print counts (1, 2)",
    )
    add("-c", dest="confidence", type=number, default="95", help="the level of the intervals, in percent (95)")
    add("-r", dest="resamples", type=int, default=1000, help="the number of bootstrap samples (1000)")
    add("-d", dest="details", action="store_true", help="print each evaluation's scores")
    add("-v", dest="verbose", action="store_true", help="print the signature of the settings to standard error")
    add("-e", metavar="FOLDER", help="ignored: the stop words and irregular forms are built in")
    add("-3", dest="basic_elements", help=SUPPRESS)
    return _checked(parser.parse_intermixed_args(_joined_gap(argv)))


def number(text: str) -> str:
    """A number as it was typed, which is how the report repeats it."""
    float(text)
    return text


def settings_from(options: Namespace) -> Settings:
    """The measures are named and ordered as in the report."""
    names = [str(n) for n in range(1, min(options.longest, 100) + 1)]
    names += ["L"] * options.lcs + [f"W-{options.weight}"] * (options.weight is not None)
    if options.gap is not None:
        families = ["SU"] if options.unigrams else ["S", "SU"] if options.both else ["S"]
        names += [f"{family}{'*' if options.gap < 0 else options.gap}" for family in families]
    return Settings(
        [f"ROUGE-{name}" for name in names],
        stem=options.stem,
        remove_stop_words=options.stop,
        max_words=options.words,
        max_bytes=options.bytes,
        best=options.formula == "B",
        alpha=options.alpha,
        nist=not options.unicode,
    )


def _joined_gap(argv: list[str]) -> list[str]:
    """`-2 -1` as `-2-1`: beside a flag that looks like a negative number, argparse takes -1 for a flag too."""
    joined: list[str] = []
    for argument in argv:
        if joined and re.fullmatch("-[admsuUvx]*2", joined[-1]):
            joined[-1] += argument
        else:
            joined.append(argument)
    return joined


def _checked(options: Namespace) -> Namespace:
    if options.basic_elements is not None:
        raise InputError("Basic Elements (-3) are not supported: they are scored on a parser's output, not on text.")
    if not 0 <= float(options.confidence) <= 100:
        raise InputError(f"The confidence level (-c) must lie between 0 and 100, not {options.confidence}.")
    if not 1 <= options.resamples <= MAX_RESAMPLES:
        raise InputError(f"The number of samples (-r) must lie between 1 and {MAX_RESAMPLES:,}.")
    return options
