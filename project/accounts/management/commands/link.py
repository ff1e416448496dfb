"""Print a link that signs the owner in, once, within a day."""

from typing import Any

from project.accounts.links import sign_in_link
from project.command import LabCommand


class Command(LabCommand):
    def handle(self, **options: Any) -> None:
        self.stdout.write(sign_in_link(self.owner))
