"""The Celery application. Its one task runs a job's row; recovery is the sweeper's work, not the broker's."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "project.settings")
QUEUE = "sumlab"

app = Celery("sumlab")
app.conf.update(
    broker_url=settings.BROKER_URL,
    broker_connection_max_retries=None,
    broker_connection_retry_on_startup=True,
    broker_transport_options={"socket_connect_timeout": 2, "socket_timeout": 5},
    task_default_queue=QUEUE,
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    worker_prefetch_multiplier=1,
    worker_redirect_stdouts=False,
)


@app.task(name="sumlab.execute")
def execute(job_id: int) -> None:
    from project.jobs import runner

    runner.execute(job_id)
