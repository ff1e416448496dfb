"""Length limits, counted on the raw bytes as the script counts them."""


def first_words(text: bytes, limit: int) -> bytes:
    """Words are whatever spaces separate, and an indent counts as one."""
    kept = []
    for line in text.split(b"\n"):
        words = line.split()
        if words and line[:1].isspace():
            words.insert(0, b"")
        kept.append(b" ".join(words[:limit]))
        limit -= len(words)
        if limit <= 0:
            break
    return b"\n".join(kept)


def first_bytes(text: bytes, limit: int) -> bytes:
    """Line breaks are free, and the cut may fall inside a word."""
    kept = []
    for line in text.split(b"\n"):
        kept.append(line[:limit])
        limit -= len(line)
        if limit <= 0:
            break
    return b"\n".join(kept)


def through_first_long_line(text: bytes, limit: int) -> bytes:
    """What ROUGE-L and W align under a byte limit: the script forgets to add up the lengths of the lines."""
    kept = []
    for line in text.split(b"\n"):
        kept.append(line[:limit])
        if len(line) >= limit:
            break
    return b"\n".join(kept)
