"""Words and their stems, exactly as ROUGE-1.5.5 finds them in ASCII text."""

import string
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

from summarizer.language.porter import porter_stem
from summarizer.language.stopwords import STOP_WORDS

# For `bytes.translate`: lower-cases ASCII letters, keeps digits, and turns every other byte into a space.
ASCII_WORDS = bytes(byte if chr(byte) in string.ascii_letters + string.digits else 32 for byte in range(256)).lower()
_UNSPACED_SCRIPTS = ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")
_CACHED_STEMS = 1 << 19


def tokens(text: str) -> list[str]:
    """Lower-cased runs of letters and digits. In scripts written without spaces, each character is a word."""
    if text.isascii():
        return text.encode().translate(ASCII_WORDS).decode().split()
    return unicodedata.normalize("NFKC", " ".join(_word_finder()(text))).lower().split()


@cache
def stem(token: str) -> str:
    """The base of an irregular form, or else Porter's stem. Tokens of up to three characters stay as they are."""
    if stem.cache_info().currsize >= _CACHED_STEMS:  # a bounded `lru_cache` would slow down every hit
        stem.cache_clear()
    if len(token) <= 3:
        return token
    return _irregular_forms().get(token) or porter_stem(token)


def content_stems(text: str) -> list[str]:
    return [stem(token) for token in tokens(text) if token not in STOP_WORDS]


@cache
def _word_finder() -> Callable[[str], list[str]]:
    import regex  # `re` knows neither scripts nor combining marks

    letter = r"[\p{L}\p{Nd}]"
    unspaced = "[" + "".join(rf"\p{{{script}}}" for script in _UNSPACED_SCRIPTS) + "]"
    spaced = f"[{letter}--{unspaced}]"
    return regex.compile(rf"{spaced}[{spaced}\p{{M}}]*|{letter}\p{{M}}*", regex.VERSION1).findall


@cache
def _irregular_forms() -> dict[str, str]:
    """WordNet 2.0's exception lists, less the entries that no token can match. Its notice lies beside the file."""
    words = (Path(__file__).parent / "data/irregular-forms.txt").read_text("ascii").split()
    return dict(zip(words[::2], words[1::2], strict=True))
