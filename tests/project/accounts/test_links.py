from django.test import Client

from project.accounts.links import sign_in_link


def test_a_link_signs_in_once(client, owner):
    link = sign_in_link(owner)
    assert client.get(link, follow=True).context["user"] == owner
    assert client.get(link).status_code == 302  # harmless in the browser that used it
    assert Client().get(link).status_code == 403


def test_an_altered_link_is_refused(client, owner):
    assert client.get(sign_in_link(owner).removesuffix("/") + "0/").status_code == 403


def test_a_visitor_cannot_upload(client):
    assert client.post("/uploads/new/", {"name": "x"}).url.startswith("/sign-in/")
    assert client.post("/uploads/new/", {"name": "x" * 2**21}).status_code == 403
