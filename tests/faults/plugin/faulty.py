"""Systems that give a test its moment. This folder is a plug-in when it is on PYTHONPATH."""

import os
import signal
import time
from pathlib import Path

from summarizer.systems.lead import Lead


class Gated(Lead):
    """Halfway through the topics it records its process, then waits for the gate to open, reporting no progress."""

    baseline = False

    def assess(self, topic, context):
        gate = Path(os.environ["GATES"], str(self.seed))
        if topic.id == context.collection[len(context.collection) // 2].id:
            with gate.with_suffix(".pids").open("a") as pids:
                print(os.getpid(), file=pids)
            deadline = time.monotonic() + 120
            while not gate.exists() and time.monotonic() < deadline:
                time.sleep(0.05)
        return super().assess(topic, context)


class Fatal(Lead):
    """Ends as a process does that runs out of memory."""

    baseline = False

    def assess(self, topic, context):
        os.kill(os.getpid(), signal.SIGKILL)
