"""`serve` as a proxy on the same machine sees it."""

import re
from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from tests.lab import Lab

URL = "https://sumlab.test"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with Lab(tmp_path_factory.mktemp("https") / "home", SUMLAB_URL=URL).serving("--workers", "0") as lab:
        yield lab


def ask(lab, path, body=None, **headers):
    port = int(re.search(r"127\.0\.0\.1:(\d+)", lab.log.read_text())[1])
    headers = {"Host": "sumlab.test"} | {name.replace("_", "-"): value for name, value in headers.items()}
    with closing(HTTPConnection("127.0.0.1", port)) as connection:
        connection.request("POST" if body else "GET", path, body, headers)
        return connection.getresponse()


def test_the_deployment_check_passes(lab):
    assert "no issues" in lab.run("check", "--deploy", "--fail-level", "WARNING")


def test_links_and_cookies_are_for_https_and_http_is_sent_there(lab):
    response = ask(lab, lab.link.removeprefix(URL))
    assert [cookie.count("Secure") for cookie in response.headers.get_all("Set-Cookie")] == [1, 1]
    assert "max-age" in response.headers["Strict-Transport-Security"]
    assert ask(lab, "/status/", X_Forwarded_Proto="http").headers["Location"] == f"{URL}/status/"
    assert ask(lab, "/", Host="other.test").status == 400


def test_guesses_are_counted_against_the_address_that_the_proxy_adds(lab):
    token = "a" * 32
    body = urlencode({"username": "owner", "password": "wrong", "csrfmiddlewaretoken": token})
    form = {"Content_Type": "application/x-www-form-urlencoded", "Origin": URL, "Cookie": f"csrftoken={token}"}
    assert ask(lab, "/sign-in/", body, X_Forwarded_For="192.0.2.1, 198.51.100.7", **form).status == 200
    assert lab.query("SELECT network FROM accounts_guess") == [("198.51.100.7/32",)]


@pytest.mark.parametrize(
    "setting", ["SUMLAB_URL=sumlab.test", "REDIS_URL=localhost", "DATABASE_URL=mysql://x", "SUMLAB_WORKERS=many"]
)
def test_a_bad_setting_is_named(tmp_path, setting):
    name, value = setting.split("=")
    assert Lab(tmp_path / "home", **{name: value}).attempt("people").stderr.startswith(name)
