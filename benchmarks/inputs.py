"""The collections that the features are timed on."""

import re
import zipfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from summarizer.readers import files_under, read_collection
from summarizer.samples import duc_sample_archive

SUMMARY_NAME = re.compile(r"D06\d\d\.M\.250\.\w\.\w+")


class Input(NamedTuple):
    archive: Path
    words: int
    judged: bool  # it has pyramids, and so something to correlate with


def sample(corpora: Path, scratch: Path) -> Input:
    (scratch / "sample.zip").write_bytes(duc_sample_archive())
    return Input(scratch / "sample.zip", 100, judged=False)


def duc2002(corpora: Path, scratch: Path) -> Input:
    with zipfile.ZipFile(scratch / "duc2002.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for file in files_under([corpora / "duc2002"]):
            with file.open() as stream:
                archive.writestr(file.path, stream.read())
    return Input(scratch / "duc2002.zip", 200, judged=False)


def duc2006(corpora: Path, scratch: Path, copies: int = 1) -> Input:
    """Each copy has its own topic ids, document ids and long words, so that no cache takes it for another."""
    path = scratch / f"duc2006x{copies}.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for file in files_under([corpora / "duc2006"]):
            with file.open() as stream:
                content = stream.read()
            is_text = "duc2006_docs" in file.path or SUMMARY_NAME.fullmatch(Path(file.path).name)
            archive.writestr(file.path, content)
            for copy in range(1, copies):
                name = _renumbered(f"copy{copy}/{file.path}".encode(), copy).decode()
                archive.writestr(name, _renumbered(_respelled(content, copy) if is_text else content, copy))
    return Input(path, 250, judged=True)


def _renumbered(text: bytes, copy: int) -> bytes:
    return re.sub(rb"((?:APW|NYT|XIE)\d{8}\.)0", rb"\g<1>%d" % copy, text.replace(b"D06", b"D4%d" % copy))


def _respelled(text: bytes, copy: int) -> bytes:
    return re.sub(rb"\b([a-z]{3})[a-z](?=[a-z]{4})", rb"\1" + b"qxzjvkwyf"[copy - 1 : copy], text)


def first_topic_texts(given: Input) -> list[str]:
    """Documents for the Summarize page."""
    topic = read_collection(files_under([given.archive])).topics[0]
    return [" ".join(sentence.text for sentence in document.body) for document in topic.documents]


INPUTS: dict[str, Callable[[Path, Path], Input]] = {
    "sample": sample,
    "duc2002": duc2002,
    "duc2006": duc2006,
    "duc2006x10": partial(duc2006, copies=10),
}
