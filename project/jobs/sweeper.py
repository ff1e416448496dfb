"""Recovers from dead workers and lost messages. Any number of sweepers may run at once."""

from contextlib import suppress

from django.db.models import F, Value
from django.db.models.functions import Concat

from project.jobs import broker
from project.jobs.lifecycle import end
from project.jobs.models import Job, Status, lease_start

MOST_ATTEMPTS = 3
GAVE_UP = f"Its worker died in each of {MOST_ATTEMPTS} attempts. The likeliest cause is too little memory."


def requeue_lapsed() -> None:
    lapsed = Job.objects.filter(status=Status.RUNNING, heartbeat_at__lt=lease_start())
    if lapsed.exists():
        end(lapsed.filter(attempts__gte=MOST_ATTEMPTS), Status.FAILED, error=GAVE_UP)
        log = Concat(F("log"), Value("The worker stopped answering. Starting again.\n"))
        lapsed.update(status=Status.QUEUED, token=None, progress=0, log=log)


def republish() -> None:
    """A job that is ready while the broker holds no message has lost its own, or never had one."""
    if ready := list(Job.objects.ready().values_list("pk", flat=True)):
        with suppress(broker.BrokerDown):
            if not broker.waiting_messages():
                broker.publish(ready)
