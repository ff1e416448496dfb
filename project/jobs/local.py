"""Runs jobs for a command, with no broker or server."""

import multiprocessing
import signal
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool

from django.conf import settings
from django.db import connections
from django.db.models import Q

from project.jobs.lifecycle import cancel
from project.jobs.models import Job, Status
from project.jobs.runner import execute
from project.jobs.sweeper import requeue_lapsed
from summarizer.errors import InputError


def run_here(jobs: Iterable[Job]) -> None:
    """See jobs to their end, with the jobs they need. Any that a server's worker has taken are waited for."""
    ids = [job.pk for job in jobs]
    wanted = Job.objects.filter(pk__in=ids)
    with_needs = Job.objects.filter(Q(pk__in=ids) | Q(pk__in=Job.objects.filter(needed_by__in=ids).values("pk")))
    try:
        while wanted.active().exists():
            requeue_lapsed()
            if ready := list(with_needs.ready().values_list("pk", flat=True)):
                _execute_all(ready)
            else:
                time.sleep(0.1)
    except KeyboardInterrupt:
        cancel(ids)
        raise
    if stopped := wanted.exclude(status=Status.DONE).first():
        raise InputError(stopped.error or "The job was cancelled.")


def _execute_all(job_ids: Sequence[int]) -> None:
    processes = min(settings.WORKERS, len(job_ids))
    if processes == 1:
        for job_id in job_ids:
            execute(job_id)
        return
    connections.close_all()  # a forked child must open its own
    fork = multiprocessing.get_context("fork")
    with ProcessPoolExecutor(processes, fork, signal.signal, (signal.SIGINT, signal.SIG_DFL)) as pool:
        try:
            list(pool.map(execute, job_ids))
        except BrokenProcessPool:
            return  # the dead process's lease will lapse, and its job be tried again
