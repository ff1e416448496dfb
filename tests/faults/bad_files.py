"""Files that an import must refuse, at the sizes at which they would do harm, each with the cause to be named."""

import bz2
import gzip
import io
import subprocess
import sys
import zipfile
from typing import NamedTuple

from summarizer.samples import duc_sample_archive
from tests.lab import command

MEGABYTE = 10**6
# A child's peak counts its parent's memory, so the command is started from a small process.
MEASURE = """
import resource, subprocess, sys, time
start = time.monotonic()
status = subprocess.call(sys.argv[1:], stdout=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
print(status, time.monotonic() - start, used.ru_utime + used.ru_stime, peak)
"""


class Outcome(NamedTuple):
    message: str
    status: float
    seconds: float
    cpu_seconds: float
    peak_bytes: float


def measured_load(lab, path):
    measure = [sys.executable, "-c", MEASURE, *command("load", path, "--name", "bad")]
    result = subprocess.run(measure, env=lab.environment, capture_output=True, text=True, timeout=120)
    return Outcome(result.stderr, *map(float, result.stdout.split()))


def _zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _encrypted():
    archive = bytearray(duc_sample_archive())
    archive[archive.rindex(b"PK\x01\x02") + 8] |= 1  # the flag that says so
    return bytes(archive)


def _expanding_pyramid():
    entities = "".join(f'<!ENTITY e{level} "{f"&e{level - 1};" * 10}">' for level in range(1, 11))
    return f'<?xml version="1.0"?><!DOCTYPE pyramid [<!ENTITY e0 "ha">{entities}]><pyramid><text>&e10;</text></pyramid>'


def bad_files():
    """Each but the simplest also holds the sound sample, none of which may be stored."""
    sound, filler = {"sample.zip": duc_sample_archive()}, b"a" * 10 * MEGABYTE
    layer = _zipped({"filler.txt": filler})
    return {
        "truncated.zip": (duc_sample_archive()[:-500], "truncated"),
        "encrypted.zip": (_encrypted(), "encrypted"),
        "escaping.zip": (_zipped(sound | {"../outside.txt": "x"}), "escapes"),
        "ten-gigabytes.gz": (gzip.compress(filler) * 1000, "expands"),
        "ten-gigabytes.bz2": (bz2.compress(filler[:MEGABYTE]) * 10_000, "expands"),
        "nested-ten-gigabytes.zip": (_zipped(sound | {f"{n}.zip": layer for n in range(1000)}), "expands"),
        "pyramid.zip": (_zipped(sound | {"D0601.pyr": _expanding_pyramid()}), "entities"),
    }
