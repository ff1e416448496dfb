"""The broker, the Celery worker and the sweeper, kept running until the process is told to stop."""

import logging
import os
import signal
import socket
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models.functions import Now

from project.jobs.models import Worker
from project.jobs.sweeper import republish, requeue_lapsed
from project.server.children import Child
from summarizer.downloads import valkey_server
from summarizer.errors import InputError

logger = logging.getLogger(__name__)
SWEEP_SECONDS = 1.0
SOCKET_FOLDER_BYTES = 60  # a socket's whole path must fit in about 100


class Services:
    def __init__(self, broker: Child | None, worker: Child | None, slots: int) -> None:
        self._broker, self._worker, self._slots = broker, worker, slots
        self.name = f"{socket.gethostname()}:{os.getpid()}"

    def keep_running(self) -> None:
        """Until Ctrl-C or a signal to stop."""
        with suppress(KeyboardInterrupt):
            self._tend_for_ever()

    def _tend_for_ever(self) -> None:
        while True:
            try:
                self._tend()
            except DatabaseError as error:
                logger.warning("The database did not answer: %s", error)
                connection.close()
            time.sleep(SWEEP_SECONDS)

    def _tend(self) -> None:
        if self._broker:
            self._broker.revive()
        if self._worker and self._worker.revive():
            Worker.objects.update_or_create(name=self.name, defaults={"slots": self._slots, "seen_at": Now()})
        requeue_lapsed()
        republish()


@contextmanager
def running_services(slots: int) -> Iterator[Services]:
    """Start a worker with this many processes, and a private broker unless REDIS_URL names one."""
    for stop_signal in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if stop_signal != signal.SIGHUP or signal.getsignal(stop_signal) != signal.SIG_IGN:  # as under nohup
            signal.signal(stop_signal, signal.default_int_handler)
    with ExitStack() as stack:
        broker = None if settings.BROKER_URL else stack.enter_context(_private_broker())
        worker = Child("worker", _worker_command(slots), {"REDIS_URL": settings.BROKER_URL}) if slots else None
        services = Services(broker, worker, slots)
        stack.callback(Worker.objects.filter(name=services.name).delete)
        if worker:
            stack.callback(worker.stop)
        yield services


def _worker_command(slots: int) -> list[str]:
    # -P keeps a folder named `project` in the working directory from passing for Sumlab's.
    celery = [sys.executable, "-P", "-m", "celery", "--quiet", "--app", "project.celery", "worker"]
    return [*celery, f"--concurrency={slots}", "--without-gossip", "--without-mingle", "--without-heartbeat"]


@contextmanager
def _private_broker() -> Iterator[Child]:
    """Valkey on a socket in a folder that only this user can enter. It keeps nothing on disk."""
    executable = valkey_server()
    parent = gettempdir() if len(os.fsencode(gettempdir())) <= SOCKET_FOLDER_BYTES else "/tmp"
    with TemporaryDirectory(prefix="sumlab-", dir=parent) as folder:
        path = Path(folder, "valkey.sock")
        broker = Child(
            "broker", [str(executable), "--port", "0", "--unixsocket", str(path), "--save", "", "--dir", folder]
        )
        try:
            _wait_for(path)
            settings.BROKER_URL = f"redis+socket://{path}"
            yield broker
        finally:
            broker.stop()


def _wait_for(path: Path, seconds: float = 20) -> None:
    deadline = time.monotonic() + seconds
    while not path.exists():
        if time.monotonic() > deadline:
            raise InputError("The private Valkey server did not start. Set REDIS_URL to use a server of your own.")
        time.sleep(0.02)
