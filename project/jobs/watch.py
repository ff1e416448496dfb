"""A supervisor's view of the attempts on its own machine, which is quicker and surer than a lease.

Each attempt locks a file named for its token and its process. The system frees the lock when the process dies.
"""

import fcntl
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import UUID

from django.db.models.functions import Now

from project.jobs.lifecycle import requeue
from project.jobs.models import Job, JobQuerySet

SECONDS_TO_STOP = 1.5
DIED = "The process that ran it died. The likeliest cause is too little memory."


@contextmanager
def watched(folder: Path, token: UUID) -> Iterator[None]:
    unlocked, path = folder / str(token), folder / f"{token}.{os.getpid()}.attempt"
    with unlocked.open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        unlocked.rename(path)
        try:
            yield
        finally:
            path.unlink()


class Watch:
    def __init__(self, folder: Path) -> None:
        self._folder, self._changed_at = folder, 0
        self._revoked_since: dict[Path, float] = {}

    def tend(self) -> None:
        """Requeue the jobs of dead processes, and kill a process that works on at a job which it has lost."""
        before, self._revoked_since = self._revoked_since, {}
        for path, job, pid in self._attempts():
            if not _is_locked(path):
                if path.exists():  # else it ended a moment ago
                    requeue(job, DIED)
                    path.unlink()
            elif not job.update(heartbeat_at=Now()):  # compiled code can keep the attempt's own thread from beating
                self._revoked_since[path] = before.get(path, time.monotonic())
                if time.monotonic() - self._revoked_since[path] >= SECONDS_TO_STOP and _is_locked(path):
                    with suppress(ProcessLookupError):
                        os.kill(pid, signal.SIGKILL)

    def has_worked(self) -> bool:
        """Whether an attempt is under way, or has come and gone since the last call."""
        before, self._changed_at = self._changed_at, self._folder.stat().st_mtime_ns
        return before != self._changed_at or any(self._attempts())

    def hand_back(self) -> None:
        for _, job, _ in self._attempts():
            requeue(job, "Its worker was stopped.", counts=False)

    def _attempts(self) -> Iterator[tuple[Path, JobQuerySet, int]]:
        for path in self._folder.glob("*.attempt"):
            token, pid = path.stem.split(".")
            yield path, Job.objects.active().filter(token=UUID(token)), int(pid)


def _is_locked(path: Path) -> bool:
    try:
        with suppress(FileNotFoundError), path.open() as file:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except BlockingIOError:
        return True
    return False
