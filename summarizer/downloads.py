"""What pip cannot install, fetched once from conda-forge into the user's cache folder."""

import asyncio
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

from summarizer.errors import InputError

CHANNEL = "https://conda.anaconda.org/conda-forge"
VALKEY = "valkey-server >=8,<10"
SPACY_MODEL = "en_core_web_sm-3.8.0"
SPACY_PACKAGE = f"noarch/spacy-model-{SPACY_MODEL}-pyhd8ed1ab_0.conda"
SPACY_SHA256 = "27649bd0e680285e186c71d8e3e7ac393a6ead2b857b5fb45e391579280e4121"


def valkey_server() -> Path:
    """The Valkey executable."""
    return _fetched("valkey", "the Valkey server (17 MB)", _install_valkey) / "bin" / "valkey-server"


def spacy_model() -> Path:
    """The folder that `spacy.load` takes."""
    package = _fetched(SPACY_MODEL, "spaCy's English model (13 MB)", _unpack_spacy_model)
    return package / "site-packages" / "en_core_web_sm" / SPACY_MODEL


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder in the cache, filled by the first process to ask. It appears whole or not at all."""
    from filelock import FileLock

    folder = user_cache_path("sumlab") / name
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"), TemporaryDirectory(dir=folder.parent, prefix=".partial-") as scratch:
            if not folder.is_dir():
                staged = Path(scratch, name)
                staged.mkdir(mode=0o700)
                fill(staged)
                staged.rename(folder)
    except OSError as error:
        raise InputError(f"Cannot write to the cache folder {folder.parent}: {error}") from error
    return folder


def _fetched(name: str, what: str, fetch: Callable[[Path], Coroutine[None, None, None]]) -> Path:
    def fill(folder: Path) -> None:
        print(f"Fetching {what} from conda-forge, once.", file=sys.stderr, flush=True)
        try:
            asyncio.run(fetch(folder))
        except Exception as error:  # rattler's errors share no narrower base
            raise InputError(
                f"Could not fetch {what} from conda-forge. The first use needs a network connection. ({error})"
            ) from error

    return cached_folder(name, fill)


async def _install_valkey(folder: Path) -> None:
    from rattler import Gateway, VirtualPackage, install, solve

    scratch = folder.with_name("packages")
    gateway = Gateway(cache_dir=scratch)
    records = await solve([CHANNEL], [VALKEY], gateway=gateway, virtual_packages=VirtualPackage.detect())
    await install(records, folder, cache_dir=scratch, execute_link_scripts=False, show_progress=False)


async def _unpack_spacy_model(folder: Path) -> None:
    from rattler import Client
    from rattler.package_streaming import download_and_extract

    sha256, _ = await download_and_extract(Client.default_client(), f"{CHANNEL}/{SPACY_PACKAGE}", folder)
    if sha256.hex() != SPACY_SHA256:
        raise ValueError("the download does not have the expected checksum")
