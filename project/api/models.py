import hashlib
import secrets

from django.contrib.auth.models import User
from django.db import models


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


class Token(models.Model):
    """Lets a program act as its user. Only a hash is kept."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=80)
    hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """Make a token, and return its secret for the one time that it is shown."""
        secret = f"sumlab_{secrets.token_urlsafe(32)}"
        cls.objects.create(user=user, name="".join(filter(str.isprintable, name))[:80], hash=_hashed(secret))
        return secret

    @staticmethod
    def holder(secret: str) -> User | None:
        return User.objects.filter(tokens__hash=_hashed(secret), is_active=True).first()
