"""Links that sign a person in once."""

from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.urls import reverse

DEFAULT_PORT = 8000


class SignInTokens(PasswordResetTokenGenerator):
    """A token covers the time of the last sign-in, so using it spends it."""

    key_salt = "sumlab.sign-in"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{user.pk}|{user.password}|{user.last_login}|{timestamp}"


tokens = SignInTokens()


def remember_address(address: str) -> None:
    (settings.HOME / "address").write_text(address)


def site_address() -> str:
    """Where people reach this Sumlab: its public URL, or else where it was last served."""
    last = settings.HOME / "address"
    return settings.PUBLIC_URL or (last.read_text() if last.exists() else f"http://127.0.0.1:{DEFAULT_PORT}")


def sign_in_link(user: User) -> str:
    user.refresh_from_db()
    return site_address() + reverse("sign-in-link", args=[user.pk, tokens.make_token(user)])
