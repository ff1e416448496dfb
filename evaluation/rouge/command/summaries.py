"""The script's three layouts of a summary file."""

import re
import warnings
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path

from evaluation.rouge.settings import RougeWarning
from summarizer.errors import InputError

# A sentence must open its line, and ends at the first `<`. One left open includes its line break, which -b counts.
_SENTENCES = {
    "SEE": re.compile(rb'^<a (?:size="\d+" )?name="\d+">\[\d+\]</a>[^\S\n]+<a href="#\d+" id=\d+>([^<\n]*\n?)', re.M),
    "ISI": re.compile(rb'^<S SNTNO="[0-9a-z,]+">([^<\n]+)</S>', re.M),
}


def read_summary(path: str, layout: str, *, unicode: bool) -> bytes:
    """One sentence per line."""
    layout = layout.upper()
    if layout == "SIMPLE":
        raise InputError("The format SIMPLE holds Basic Elements, which are not supported.")
    if layout not in ("SPL", *_SENTENCES):
        raise InputError(f"There is no input format called “{layout}”. Choose SPL, SEE or ISI.")
    data = read_bytes(Path(path))
    if unicode:
        try:
            data = data.decode("utf-8-sig").encode()
        except UnicodeDecodeError as error:
            raise InputError(f"{path} is not UTF-8 (see byte {error.start}), which --unicode needs.") from None
    if b"\r" in data.strip() and b"\n" not in data:
        warnings.warn(f"{path} is read as one line: it has only carriage returns", RougeWarning, stacklevel=1)
    if layout == "SPL":
        return data
    sentences = _SENTENCES[layout].findall(data)
    if not sentences and data.strip():
        warnings.warn(f"{path} has no sentence in the format {layout}", RougeWarning, stacklevel=1)
    return b"\n".join(sentence.replace(b"\n", b" ") for sentence in sentences)


def read_bytes(path: Path, *, wide: bool = False) -> bytes:
    """UTF-16 is refused unless `wide`: read as bytes, each of its letters would be a word."""
    try:
        data = path.read_bytes()
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot open {path}: {getattr(error, 'strerror', error)}.") from None
    if not wide and data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InputError(f"{path} is saved as UTF-16. Save it as UTF-8.")
    return data
