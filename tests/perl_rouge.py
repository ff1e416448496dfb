"""ROUGE-1.5.5.pl itself, as `.ci/install-rouge-oracle` installs it."""

import os
import subprocess
from pathlib import Path

import pytest

RELEASE = Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "sumlab/rouge-1.5.5"
COMMAND = ["perl", str(RELEASE / "ROUGE-1.5.5.pl"), "-e", str(RELEASE / "data")]


def perl_rouge(arguments):
    """The script's standard output. Without the script a test is skipped, except in CI."""
    if not RELEASE.is_dir():
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("needs ROUGE-1.5.5.pl: run .ci/install-rouge-oracle")
    return subprocess.run([*COMMAND, *arguments], capture_output=True, check=True).stdout.decode(errors="replace")
