"""Faults in the default set-up: one `serve`, with SQLite and a private Valkey."""

import os
import signal

import pytest

from tests.faults.faults import Faults
from tests.faults.rig import HeldRun, Rig, child_of


@pytest.fixture(scope="module")
def rig(tmp_path_factory):
    with Rig(tmp_path_factory.mktemp("embedded")).running() as rig:
        yield rig


class TestEmbedded(Faults):
    def test_ctrl_c_hands_a_job_back_and_costs_it_no_attempt(self, rig):
        run = HeldRun(rig)
        run.halfway()
        rig.web.stop()
        assert (run.job("status"), run.job("attempts")) == ("queued", 0)
        rig.start_web()
        run.assert_finishes_as_if_undisturbed(attempts=2)

    def test_a_worker_that_freezes_is_replaced(self, rig):
        os.kill(child_of(rig.worker, "celery"), signal.SIGSTOP)
        HeldRun(rig).assert_finishes_as_if_undisturbed(attempts=1)
