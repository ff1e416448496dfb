"""Whatever is done to a file, reading it gives a sound collection or an InputError."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.errors import InputError
from summarizer.readers.files import Source
from tests.summarizer.readers.examples import EVERY_FORMAT, FOLDERS, as_bytes, read, tarred, zipped

ARCHIVES = {"a.zip": zipped(FOLDERS), "a.tar": tarred(FOLDERS, "w"), "a.txz": tarred(FOLDERS, "w:xz")}
SPLINTERS = [b"<", b">", b'"', b"\n", b"\t", b",", b"0", b"-1", b"9" * 30, b"[]", b"null", b"&#0;", b"\\ud800", b"\xff"]


@st.composite
def damaged(draw, content):
    data = as_bytes(content)
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(data)))
        end = start + draw(st.sampled_from([0, 1, 2, 10, 100, len(data)]))
        data = (
            data[:start] + draw(st.sampled_from([b"", data[:start], *SPLINTERS]) | st.binary(max_size=2)) + data[end:]
        )
    return data


@pytest.mark.parametrize("files", [*EVERY_FORMAT, ARCHIVES])
@settings(max_examples=120)
@given(data=st.data())
def test_damaged_files(files, data):
    path = data.draw(st.sampled_from(list(files)))
    with suppress(InputError):
        for topic in read(files | {path: data.draw(damaged(files[path]))}).topics:
            assert len(topic.candidate_index) == len(topic.candidates)
            texts = [topic.id, topic.question, *(c.sentence.text for c in topic.candidates)]
            texts += [summary.text for summary in (*topic.references, *topic.peers)]
            assert b"\0" not in "".join(texts).encode()  # so any database can store it


@given(st.text("aeé ñ“—£€×½\n", min_size=1), st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
def test_text_survives_its_encoding(text, encoding):
    spaced = " ".join(text)  # side by side, a few pairs in Windows-1252 are also valid UTF-8
    assert Source("a.txt", spaced.encode(encoding)).text == spaced
