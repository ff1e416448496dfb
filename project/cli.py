"""The `sumlab` entry point. It loads Django only for the commands that need it."""

import ast
import os
import sys
from pathlib import Path

ROUGE_SUMMARY = "Score summaries with the flags, input and output of ROUGE-1.5.5.pl."


def main() -> None:
    # Work is spread over processes, so more threads in each would only fight over the cores.
    for variable in ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"):
        os.environ.setdefault(variable, "1")
    try:
        dispatch(sys.argv[1:])
        sys.stdout.flush()
    except BrokenPipeError:  # whatever read the output has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)


def dispatch(command_line: list[str]) -> None:
    match command_line:
        case [] | ["--help" | "-h" | "help"]:
            print(overview())
        case ["--version"]:
            from importlib.metadata import version

            print(version("sumlab"))
        case ["rouge", *arguments]:
            from evaluation.rouge.command import main as rouge

            sys.exit(rouge(arguments))
        case arguments:
            from django.core.management import execute_from_command_line

            os.environ["DJANGO_SETTINGS_MODULE"] = "project.settings"
            execute_from_command_line(["sumlab", *arguments])


def overview() -> str:
    """Each command with the first line of its module's docstring, read without importing it."""
    summaries = {"rouge": ROUGE_SUMMARY}
    for path in Path(__file__).parent.glob("*/management/commands/[!_]*.py"):
        summaries[path.stem] = (ast.get_docstring(ast.parse(path.read_bytes())) or "").partition("\n")[0]
    lines = "\n".join(f"  {name:<11}{summary}" for name, summary in sorted(summaries.items()))
    return f"usage: sumlab COMMAND [options]\n\n{lines}\n\nStart with `sumlab serve`. Each command takes --help."
