"""A real Sumlab in processes of its own: commands, and `serve` with its broker and worker."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited {seconds} s in vain"
        time.sleep(0.1)
    return found


class Lab:
    def __init__(self, home: Path, **environment):
        self.home = home
        self.environment = os.environ | {"SUMLAB_HOME": str(home), "SUMLAB_WORKERS": "2"} | environment
        self.log = home.with_suffix(".log")

    def attempt(self, *arguments):
        command = [sys.executable, "-m", "project", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=240)

    def run(self, *arguments):
        result = self.attempt(*arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def board(self, *arguments):
        return json.loads(self.run("board", *arguments, "--format", "json"))

    @contextmanager
    def serving(self, *arguments, sample=False):
        """Sets `address`, `link` and `server`, and ends with Ctrl-C."""
        if not sample:
            self.home.mkdir(exist_ok=True)
            (self.home / "sample-offered").touch()
        command = [sys.executable, "-m", "project", "serve", "--port", "0", "--no-browser", *arguments]
        with self.log.open("w") as log:
            self.server = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        try:
            self.link, self.address = wait_until(self._announcement, 180).group(0, 1)
            yield self
        finally:
            self.server.send_signal(signal.SIGINT)
            self.server.wait(30)

    def _announcement(self):
        assert self.server.poll() is None, self.log.read_text()
        return re.search(r"(http://\S+?)/sign-in/\S+", self.log.read_text())
