import re
import subprocess
import sys
from pathlib import Path

import pytest

from summarizer.samples import duc_sample_archive
from tests.lab import Lab

MANUAL = Path(__file__).parents[2] / "docs" / "extending.md"


def test_the_manuals_system_and_metric_work_from_another_package(tmp_path):
    package, installed = tmp_path / "package", tmp_path / "installed"
    package.mkdir()
    for name, code in re.findall(r"```\w+\n# (\S+)\n(.*?)```", MANUAL.read_text(), re.DOTALL):
        (package / name).write_text(code)
    subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", installed, package], check=True)
    (tmp_path / "sample.zip").write_bytes(duc_sample_archive())

    lab, task = Lab(tmp_path / "home", PYTHONPATH=str(installed)), ("--collection", "sample", "--words", 50)
    lab.run("load", tmp_path / "sample.zip", "--name", "sample")
    lab.run("run", "longest", *task, "--set", "cap=25")
    rows = {row["name"]: row for row in lab.board(*task, "--metric", "brevity")["rows"]}
    assert rows.keys() == {"longest cap=25", "position", "random", "oracle"}
    assert rows["longest cap=25"]["mean"] == pytest.approx(0, abs=0.5)
    assert len(set(rows["longest cap=25"]["per_topic"].values())) > 1
