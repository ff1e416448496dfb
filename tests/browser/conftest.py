import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from summarizer.samples import duc_sample_archive
from tests.lab import Lab

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
expect.set_options(timeout=90_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        executable = shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(executable).exists() and not os.environ.get("CI"):
            pytest.skip("needs Chromium on PATH, or `playwright install chromium`")
        yield playwright.chromium.launch(executable_path=executable, args=QUIET)


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    """`sumlab serve` on an empty home, with its real broker and worker."""
    with Lab(tmp_path_factory.mktemp("lab") / "home").serving() as lab:
        yield lab


@pytest.fixture(scope="module")
def signed_in(browser, lab):
    context = browser.new_context(base_url=lab.address)
    context.request.get(lab.link)
    return context


@pytest.fixture
def page(signed_in, lab):
    """The owner's page. A console error, or a request to another host, fails the test."""
    page, problems = signed_in.new_page(), []
    own = (lab.address, "data:", "blob:")
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(str(error)))
    page.on("request", lambda request: request.url.startswith(own) or problems.append(request.url))
    yield page
    page.close()
    assert not problems


@pytest.fixture(scope="module")
def sample_zip(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.zip"
    path.write_bytes(duc_sample_archive())
    return path
