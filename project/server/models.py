import secrets

from django.db import models


def new_queue_name() -> str:
    return f"sumlab-{secrets.token_hex(8)}"


class Installation(models.Model):
    """The one row that says what all of a Sumlab's machines must agree on."""

    queue = models.CharField(max_length=40, default=new_queue_name)  # its own, since others may share the broker
    sample_offered = models.BooleanField(default=False)
    sample = models.ForeignKey("corpora.Collection", models.SET_NULL, null=True, related_name="+")

    def __str__(self) -> str:
        return self.queue

    @classmethod
    def current(cls) -> "Installation":
        return cls.objects.get_or_create(pk=1)[0]
