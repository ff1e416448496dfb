"""The ways of reading a text in which a unit and a summary are compared."""

from collections.abc import Hashable
from functools import lru_cache

from summarizer.language.stems import stem, tokens

# Far fewer than ROUGE's stop words, among which are many that decide a fact: "not", "before", "second", "only".
_FUNCTION_WORDS = frozenset(
    """a an the this that these those there such
    of to in on at by for with from as into about and or but than then so also
    am is are was were be been being has have had do does did will would can could may might s t say says said
    i we you he she it they him her them his its their who whom which what""".split()  # noqa: SIM905
)
_NUMBER_WORDS = frozenset(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"))
_FRAGMENT_LETTERS = 4
_PAIR_REACH = 3


@lru_cache(maxsize=1 << 12)
def content_words(text: str) -> tuple[str, ...]:
    return tuple(stem(token) for token in tokens(text) if token not in _FUNCTION_WORDS)


def numbers(text: str) -> list[str]:
    return [word for word in content_words(text) if word[0].isdigit() or word in _NUMBER_WORDS]


def fragments(text: str) -> list[str]:
    """Runs of letters within words, which related and misspelt words share."""
    return [fragment for word in content_words(text) for fragment in _fragments_of(word)]


def word_pairs(text: str) -> list[Hashable]:
    """Words that stand close together, in either order."""
    words = content_words(text)
    near = (pair for gap in range(1, _PAIR_REACH + 1) for pair in zip(words, words[gap:], strict=False))
    return [(a, b) if a < b else (b, a) for a, b in near]


@lru_cache(maxsize=1 << 16)
def _fragments_of(word: str) -> list[str]:
    marked = f"<{word}>"
    return [marked[start : start + _FRAGMENT_LETTERS] for start in range(max(1, len(marked) - _FRAGMENT_LETTERS + 1))]
