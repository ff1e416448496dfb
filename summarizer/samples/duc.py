"""Writes the model-written stories in `news.toml` as a collection in DUC 2002's format."""

import io
import textwrap
import tomllib
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

SHORT, LONG = 50, 100  # words

README = """\
A sample collection in the format of DUC 2002

A language model wrote everything here: the stories, which report invented events, and the extracts and abstracts
of the two "summarizers". Nothing comes from NIST or from a news agency. Use it to try Sumlab and to see the
format; scores on it say nothing about a system.

docs.with.sentence.breaks/  the stories of each set, with numbered sentences
summaries/                  for each set and summarizer: extracts (50e, 100e), abstracts (50, 100),
                            and an abstract of each story (perdocs)
"""


def duc_sample_archive() -> bytes:
    """A zip that is the same, byte for byte, on every call."""
    sets = tomllib.loads((files(__package__) / "news.toml").read_text(encoding="utf-8"))
    contents = {"README.txt": README}
    for name, news in sets.items():
        contents.update(_set_files(name, news))
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, text in contents.items():
            member = zipfile.ZipInfo(f"duc-sample/{path}", date_time=(2002, 1, 1, 0, 0, 0))
            member.external_attr = 0o100644 << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _set_files(name: str, news: dict[str, Any]) -> Iterator[tuple[str, str]]:
    stories = news["stories"]
    for story in stories:
        yield f"docs.with.sentence.breaks/{name}/{story['id']}.S", _story_file(story)
    all_ids = " ".join(story["id"] for story in stories)
    for person, work in news["summarizers"].items():
        folder = f"summaries/{name}{person}"
        for size in (SHORT, LONG):
            chosen = [(stories[story - 1], line) for story, line in work["ranking"]]
            yield f"{folder}/{size}e", _sum(name, person, "MULTI-E", size, all_ids, _extract(chosen, size))
        yield f"{folder}/{SHORT}", _sum(name, person, "MULTI", SHORT, all_ids, textwrap.fill(work["short"]))
        yield f"{folder}/{LONG}", _sum(name, person, "MULTI", LONG, all_ids, textwrap.fill(work["long"]))
        perdocs = zip(stories, work["perdocs"], strict=True)
        blocks = [_sum(name, person, "PERDOC", SHORT, story["id"], textwrap.fill(text)) for story, text in perdocs]
        yield f"{folder}/perdocs", "\n".join(blocks)


def _fields(story: dict[str, str]) -> list[tuple[str, list[str]]]:
    header = [("DOCNO", story["id"]), ("HEAD", story["headline"]), ("DATELINE", story["dateline"])]
    return [(tag, [text]) for tag, text in header] + [("TEXT", story["text"].splitlines())]


def _story_file(story: dict[str, str]) -> str:
    lines, number = ["<DOC>"], 0
    for tag, sentences in _fields(story):
        lines += [f"<{tag}>", *(_tagged(story, n, s) for n, s in enumerate(sentences, number + 1)), f"</{tag}>"]
        number += len(sentences)
    return "\n".join([*lines, "</DOC>\n"])


def _tagged(story: dict[str, str], number: int, sentence: str) -> str:
    return f'<s docid="{story["id"]}" num="{number}" wdcount="{len(sentence.split())}"> {sentence}</s>'


def _extract(ranking: list[tuple[dict[str, str], int]], size: int) -> str:
    """The summarizer's first choices, as many as come nearest to the size."""
    lines, words = [], 0
    for story, line in ranking:
        *header, (_, body) = _fields(story)
        length = len(body[line - 1].split())
        if words + length / 2 > size:
            break
        lines.append(_tagged(story, len(header) + line, body[line - 1]))
        words += length
    return "\n".join(lines)


def _sum(name: str, person: str, kind: str, size: int, ids: str, content: str) -> str:
    return (
        f'<SUM\nDOCSET="{name[:-1]}"\nTYPE="{kind}"\nSIZE="{size}"\nDOCREF="{ids}"\n'
        f'SELECTOR="{name[-1].upper()}"\nSUMMARIZER="{person.upper()}">\n{content}\n</SUM>\n'
    )
