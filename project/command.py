"""What Sumlab's commands share."""

import sys
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand, call_command
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from project.accounts.owner import first_owner
from summarizer.errors import InputError


class LabCommand(BaseCommand):
    """Sets up a fresh home, acts as its first owner, and turns bad input into a message."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--version", "--verbosity", "--settings", "--pythonpath"),
        *("--traceback", "--no-color", "--force-color"),
    }
    uses_broker = False
    owner: User

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.help = sys.modules[self.__module__].__doc__ or ""

    def execute(self, *arguments: Any, **options: Any) -> str | None:
        if not self.uses_broker:
            settings.BROKER_URL = ""
        try:
            self.owner = prepare_home()
            return super().execute(*arguments, **options)
        except InputError as error:
            raise SystemExit(f"Error: {error}") from error
        except KeyboardInterrupt:
            raise SystemExit(130) from None


def prepare_home() -> User:
    """Bring the database up to date, and return the first owner."""
    with FileLock(settings.HOME / "migrate.lock"):
        try:
            migrations = MigrationExecutor(connection)
        except OperationalError as error:
            raise InputError(f"Cannot open the database: {error}") from error
        if migrations.migration_plan(migrations.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0, skip_checks=True)
        return first_owner()
