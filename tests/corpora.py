"""The real corpora, which are licensed and so never part of the project."""

import os
from functools import cache
from pathlib import Path

import pytest


def corpus_path(name):
    path = Path(os.environ.get("SUMLAB_CORPORA", "~/.cache/sumlab-corpora")).expanduser() / name
    if not path.is_dir():
        pytest.skip(f"needs the licensed corpus {name} in $SUMLAB_CORPORA")
    return path


@cache
def corpus_topics(name):
    from summarizer.readers import files_under, read_collection

    return read_collection(files_under([corpus_path(name)])).topics
