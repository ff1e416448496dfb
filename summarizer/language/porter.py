"""Porter's stemmer (1980) as ROUGE-1.5.5 has it: with Porter's later rules for -bli and -logi, and a longer step 4."""


def _rules(listing: str) -> dict[str, str]:
    """From `suffix` or `suffix>replacement` entries to a table with the longest suffix first."""
    entries = (entry.partition(">") for entry in listing.split())
    return {suffix: new for suffix, _, new in sorted(entries, key=lambda entry: -len(entry[0]))}


# Each pass: the measure that the remaining stem must exceed, and the rules.
_PASSES = (
    (
        0,
        _rules(
            "ational>ate tional>tion enci>ence anci>ance izer>ize bli>ble alli>al entli>ent eli>e ousli>ous "
            "ization>ize ation>ate ator>ate alism>al iveness>ive fulness>ful ousness>ous aliti>al iviti>ive "
            "biliti>ble logi>log"
        ),
    ),
    (0, _rules("icate>ic ative alize>al iciti>ic ical>ic ful ness")),
    (1, _rules("al ance ence er ic able ible ant ement ou ism ate iti ous ive ize")),
    (1, _rules("ment")),
    (1, _rules("ent ion")),
)
_SUFFIXES = [tuple(rules) for _, rules in _PASSES]


def porter_stem(word: str) -> str:
    word = _without_tense(_singular(word))
    if word.endswith("y") and "v" in _shape(word[:-1]):
        word = word[:-1] + "i"
    for (least, rules), suffixes in zip(_PASSES, _SUFFIXES, strict=True):
        if word.endswith(suffixes):
            word = _replace_suffix(word, rules, least)
    return _tidy(word)


def _shape(word: str) -> str:
    """A `c` for each consonant and a `v` for each vowel; y is a vowel after a consonant."""
    shape = ""
    for letter in word:
        shape += "v" if letter in "aeiou" or (letter == "y" and shape.endswith("c")) else "c"
    return shape


def _measure(word: str) -> int:
    return _shape(word).count("vc")


def _is_short(word: str) -> bool:
    """One syllable like `hop`, which may have lost an e."""
    return _measure(word) == 1 and _shape(word).endswith("cvc") and word[-1] not in "wxy"


def _singular(word: str) -> str:
    if word.endswith(("sses", "ies")):
        return word[:-2]
    return word if word.endswith("ss") else word.removesuffix("s")


def _without_tense(word: str) -> str:
    if word.endswith("eed"):
        return word[:-1] if _measure(word[:-3]) else word
    root = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if root == word or "v" not in _shape(root):
        return word
    if root[-2:] == root[-1] * 2 and root[-1] not in "aeiouylsz":
        return root[:-1]
    return root + "e" if root.endswith(("at", "bl", "iz")) or _is_short(root) else root


def _replace_suffix(word: str, rules: dict[str, str], least: int) -> str:
    suffix = next(filter(word.endswith, rules))
    root = word.removesuffix(suffix)
    if suffix == "ion" and not root.endswith(("s", "t")):
        return word
    return root + rules[suffix] if _measure(root) > least else word


def _tidy(word: str) -> str:
    if word.endswith("e") and _measure(word[:-1]) and not _is_short(word[:-1]):
        word = word[:-1]
    return word[:-1] if word.endswith("ll") and _measure(word) > 1 else word
