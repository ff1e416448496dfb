import socket
import subprocess
import tarfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from summarizer import downloads
from summarizer.errors import InputError


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setattr(downloads, "user_cache_path", lambda name: tmp_path / "cache")
    return tmp_path / "cache"


def folders(cache):
    return [path.name for path in cache.iterdir() if path.is_dir()]


def test_the_fetched_valkey_runs():
    assert b"Valkey server" in subprocess.check_output([downloads.valkey_server(), "--version"])


def test_rivals_fill_a_folder_once_and_all_see_it_whole(cache):
    fills = []

    def fill(folder):
        fills.append(folder)
        time.sleep(0.1)
        (folder / "file").write_text("whole")

    with ThreadPoolExecutor(4) as pool:
        seen = list(pool.map(lambda _: (downloads.cached_folder("thing", fill) / "file").read_text(), range(4)))
    assert (seen, len(fills), folders(cache)) == (["whole"] * 4, 1, ["thing"])


def test_an_unusable_cache_folder_is_named(cache):
    cache.write_text("a file in the way")
    with pytest.raises(InputError, match="Cannot write to the cache folder"):
        downloads.spacy_model()


@pytest.mark.parametrize("fetch", [downloads.valkey_server, downloads.spacy_model])
def test_offline_says_so_and_leaves_nothing(fetch, cache, monkeypatch, capsys):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(downloads, "CHANNEL", f"http://127.0.0.1:{deaf.getsockname()[1]}/channel")
        with pytest.raises(InputError, match="needs a network connection"):
            fetch()
    assert folders(cache) == []
    assert capsys.readouterr().err.count("\n") == 1


def test_a_model_with_another_checksum_is_refused(cache, tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "model.tar.bz2", "w:bz2") as archive:
        archive.addfile(tarfile.TarInfo("other"))
    with HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as server:
        Thread(target=server.handle_request, daemon=True).start()
        monkeypatch.setattr(downloads, "CHANNEL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(downloads, "SPACY_PACKAGE", "model.tar.bz2")
        with pytest.raises(InputError, match="checksum"):
            downloads.spacy_model()
    assert folders(cache) == []
