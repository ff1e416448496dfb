"""PostgreSQL and Redis of the tests' own, on Unix sockets or loopback."""

import os
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import psycopg
import pytest
import redis

from tests.lab import wait_until

PASSWORD = "p@ss/word"


def program(name):
    """Debian keeps PostgreSQL's programs off the PATH."""
    found = shutil.which(name) or max(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"), default=None)
    if not found:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(f"needs {name}: install it, as .ci/run does")
    return str(found)


class Server:
    """A process that is ready when `answers` says so."""

    def __init__(self, command, folder, **options):
        self._command, self._options = command, {"cwd": folder, "stdout": subprocess.DEVNULL, **options}
        self.start()

    def start(self):
        self.process = subprocess.Popen(self._command, stderr=subprocess.DEVNULL, **self._options)
        wait_until(lambda: self.process.poll() is not None or self.answers())
        assert self.process.poll() is None, f"{self._command[0]} did not start"

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait(30)


class Postgresql(Server):
    def __init__(self, folder):
        self._folder = folder
        user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if user:
            shutil.chown(folder, user)
        initdb = [program("initdb"), "--no-sync", "-A", "trust", "-U", "lab", "-E", "UTF8", "--no-locale", "data"]
        subprocess.run(initdb, cwd=folder, user=user, check=True, capture_output=True)
        super().__init__([program("postgres"), "-D", "data", "-k", folder, "-h", "", "-F"], folder, user=user)

    def url(self, database="postgres"):
        return f"postgresql://lab@{quote(self._folder, safe='')}/{database}"

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True

    def new_database(self, name):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


class Redis(Server):
    """With TLS and a password, as a hosted one has. It forgets everything when it stops."""

    def __init__(self, folder):
        subject = ["-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key", "-out", "cert"]
        openssl = [program("openssl"), "req", "-x509", "-newkey", "rsa:2048", "-nodes", *subject]
        subprocess.run(openssl, cwd=folder, check=True, capture_output=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url_without_certificate = f"rediss://:{quote(PASSWORD, safe='')}@127.0.0.1:{port}/0"
        self.url = f"{self.url_without_certificate}?ssl_ca_certs={folder}/cert"
        tls = f"--port 0 --tls-port {port} --tls-cert-file cert --tls-key-file key --tls-auth-clients no".split()
        options = ["--bind", "127.0.0.1", "--save", "", "--requirepass", PASSWORD]
        super().__init__([program("redis-server"), *options, *tls], folder)

    def client(self):
        return redis.from_url(self.url)

    def answers(self):
        with suppress(redis.ConnectionError), self.client() as client:
            return client.ping()


@contextmanager
def running(kind):
    with TemporaryDirectory(prefix="sumlab-server-", dir="/tmp") as folder:  # short enough for a socket's path
        server = kind(folder)
        try:
            yield server
        finally:
            server.stop()
