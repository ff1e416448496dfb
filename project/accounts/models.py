from django.contrib.auth.models import User
from django.db import models


class Purpose(models.TextChoices):
    SIGN_IN = "sign-in-link"
    INVITATION = "invitation"


class Link(models.Model):
    """A link that works once. Only a digest of its secret is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="links")
    purpose = models.CharField(max_length=20, choices=Purpose)  # also the name of its URL
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.purpose} for {self.user}"


class Guess(models.Model):
    """A recent password that was wrong, or is still being checked."""

    name = models.CharField(max_length=64, db_index=True)  # a keyed digest: people type passwords into that field
    network = models.CharField(max_length=64, db_index=True)
    made_at = models.DateTimeField(auto_now_add=True, db_index=True)

    def __str__(self) -> str:
        return f"guess from {self.network}"
