"""The faults, which test_embedded.py and test_many_machines.py each put to their own `rig`."""

import os
import signal
import subprocess
import sys

from tests.faults.rig import HeldRun, child_of, is_alive
from tests.lab import wait_until

PUBLISH = "import sys, django; django.setup(); from project.jobs.broker import publish; publish([int(sys.argv[1])] * 2)"


class Faults:
    def test_a_workers_child_is_killed(self, rig):
        run = HeldRun(rig)
        os.kill(run.halfway(), signal.SIGKILL)
        run.assert_finishes_as_if_undisturbed(attempts=2)

    def test_the_whole_celery_worker_is_killed(self, rig):
        run = HeldRun(rig)
        run.halfway()
        os.killpg(child_of(rig.worker, "celery"), signal.SIGKILL)
        run.assert_finishes_as_if_undisturbed(attempts=2)

    def test_the_broker_is_killed_and_wiped(self, rig):
        running = [HeldRun(rig), HeldRun(rig)]
        for run in running:
            run.halfway()
        queued = [HeldRun(rig) for _ in range(3)]  # more than the worker fetches ahead
        rig.kill_broker()
        for run in running + queued:
            run.assert_finishes_as_if_undisturbed(attempts=1)

    def test_a_message_is_delivered_twice(self, rig):
        run = HeldRun(rig)
        run.halfway()
        url = rig.redis.url if rig.redis else f"redis+socket://{rig.private_socket()}"
        environment = rig.web.environment | {"REDIS_URL": url, "DJANGO_SETTINGS_MODULE": "project.settings"}
        subprocess.run([sys.executable, "-c", PUBLISH, str(run.job("id"))], env=environment, check=True)
        behind = HeldRun(rig)  # when it has run, the copies have been delivered
        behind.assert_finishes_as_if_undisturbed(attempts=1)
        run.assert_finishes_as_if_undisturbed(attempts=1)

    def test_a_run_is_launched_while_the_broker_is_down(self, rig):
        with rig.broker_down():
            run = HeldRun(rig)
            assert run.job("status") == "queued"
            assert rig.health() == (503, {"database": True, "broker": False, "workers": True})
        run.assert_finishes_as_if_undisturbed(attempts=1)
        assert rig.health()[0] == 200

    def test_a_job_that_kills_its_worker_every_time_fails_with_the_reason(self, rig):
        run, bystander = HeldRun(rig, "fatal"), HeldRun(rig)
        assert (run.ending(), run.job("attempts"), run.stored()) == ("failed", 3, ([], []))
        assert "The process that ran it died" in rig.session.get(f"/collections/sample/runs/{run.id}/")
        bystander.assert_finishes_as_if_undisturbed(attempts=1)

    def test_a_cancelled_job_stops_though_it_reports_no_progress(self, rig):
        run = HeldRun(rig)
        pid = run.halfway()
        rig.session.post(f"/collections/sample/runs/{run.id}/cancel/")
        wait_until(lambda: not is_alive(pid), 5)
        assert (run.ending(), run.stored()) == ("cancelled", ([], []))

    def test_the_console_has_shown_no_traceback(self, rig):
        assert "Starting again" in rig.worker.log.read_text()
        for noise in ("Traceback", "Warning", "word@", "has taken no job"):
            assert noise not in rig.web.log.read_text() + rig.worker.log.read_text()

    def test_the_command_that_runs_the_jobs_is_killed_and_started_again(self, rig):
        run = HeldRun(rig)
        pid = run.halfway()
        rig.worker.server.kill()
        wait_until(lambda: not is_alive(pid))
        rig.restart_worker()
        run.assert_finishes_as_if_undisturbed(attempts=2)
        assert "stopped answering" in run.job("log")
