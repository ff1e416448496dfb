"""The real settings, in a home of their own, whatever the environment names."""

import atexit
import os
import shutil
import tempfile

for variable in [name for name in os.environ if name in ("DATABASE_URL", "REDIS_URL", "SUMLAB_URL")]:
    del os.environ[variable]
if "SUMLAB_TEST_DATABASE_URL" in os.environ:  # as tests/faults/test_postgresql.py sets it
    os.environ["DATABASE_URL"] = os.environ["SUMLAB_TEST_DATABASE_URL"]
os.environ["SUMLAB_HOME"] = tempfile.mkdtemp(prefix="sumlab-test-")
atexit.register(shutil.rmtree, os.environ["SUMLAB_HOME"], ignore_errors=True)

from project.settings import *  # noqa: E402, F403
from project.settings import DATABASES, HOME  # noqa: E402

if os.environ.pop("DATABASE_URL", None) is None:
    # On disk, since a job's heartbeat has a connection of its own.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
WORKERS = 1
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
