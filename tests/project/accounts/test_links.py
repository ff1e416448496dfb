from datetime import timedelta

from django.test import Client
from django.utils import timezone

from project.accounts.links import sign_in_link
from project.accounts.models import Link
from project.accounts.people import invite


def test_a_link_signs_in_once(client, owner):
    link = sign_in_link(owner)
    assert client.get(link, follow=True).context["user"] == owner
    assert client.get(link).status_code == 302  # harmless in the browser that used it
    assert Client().get(link).status_code == 403


def test_using_a_link_spends_those_that_earlier_starts_printed(client, owner):
    earlier = sign_in_link(owner)
    client.get(sign_in_link(owner))
    assert Client().get(earlier).status_code == 403


def test_an_altered_misused_or_old_link_is_refused(client, owner):
    link = sign_in_link(owner)
    assert client.get(link.removesuffix("/") + "0/").status_code == 403
    assert client.get(invite(owner).replace("/invitation/", "/sign-in/")).status_code == 403
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.get(link).status_code == 403


def test_a_visitor_cannot_upload(client):
    assert client.post("/uploads/new/", {"name": "x"}).url.startswith("/sign-in/")
    assert client.post("/uploads/new/", {"name": "x" * 2**21}).status_code == 403
