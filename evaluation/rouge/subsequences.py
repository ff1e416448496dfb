"""Counts for ROUGE-L and W: the union of each reference sentence's alignments with the summary's sentences.

Two sentences share few words. A run of unshared words aligns exactly as one such word would, so each run is
shrunk to one gap before the table is filled.
"""

from typing import NamedTuple

import numpy as np

from evaluation.rouge.compiled import Bytes, Floats, Ids, Integers, compiled, inner
from evaluation.rouge.encoding import Texts
from evaluation.rouge.settings import Measure
from summarizer.errors import InputError

MAX_SENTENCE = 20_000  # words; the table for two such sentences takes 400 MB
_LEFT, _UP, _DIAGONAL = range(3)
_ROW_GAP, _COLUMN_GAP = -1, -2


class _Work(NamedTuple):
    by_word: Integers  # four rows as long as the vocabulary
    by_place: Integers  # five rows as long as a sentence
    values: Floats
    powers: Floats  # k to the power of the weight
    moves: Bytes
    marked: Bytes  # which words of the reference lie on some alignment


def count_subsequences(texts: Texts, pairs: Integers, aligned: Integers, measure: Measure, counts: Floats) -> None:
    """Fills `counts[pair]`. The texts that are `aligned` differ from `pairs` only under a byte limit."""
    longest = int((texts.sentences[1:] - texts.sentences[:-1]).max(initial=0)) + 1
    work = _Work(
        np.zeros((4, texts.vocabulary_size), np.int64),
        np.empty((5, longest), np.int64),
        np.empty(longest),
        np.empty(longest),
        np.empty(min(longest, MAX_SENTENCE) ** 2, np.uint8),
        np.zeros(len(texts.words) + 1, np.uint8),
    )
    if not _count(*texts[:4], pairs, aligned, measure.family == "w", measure.weight, counts, *work):
        raise InputError(f"ROUGE-L and W cannot align sentences of over {MAX_SENTENCE:,} words. Put one on each line.")


@compiled
def _count(
    words: Ids,
    sentences: Integers,
    first_sentence: Integers,
    starts: Integers,
    pairs: Integers,
    aligned: Integers,
    weighted: bool,
    weight: float,
    counts: Floats,
    by_word: Integers,
    by_place: Integers,
    values: Floats,
    powers: Floats,
    moves: Bytes,
    marked: Bytes,
) -> bool:
    for length in range(len(powers)):
        powers[length] = length**weight
    for pair in range(len(pairs)):
        summary = words[starts[pairs[pair, 0]] : starts[pairs[pair, 0] + 1]]
        reference = words[starts[pairs[pair, 1]] : starts[pairs[pair, 1] + 1]]
        across = sentences[first_sentence[aligned[pair, 0]] : first_sentence[aligned[pair, 0] + 1] + 1]
        down = sentences[first_sentence[aligned[pair, 1]] : first_sentence[aligned[pair, 1] + 1] + 1]
        if not _mark_union(words, down, across, by_word, by_place, values, powers, moves, marked):
            return False
        _tally(summary, by_word[2], 1)
        _tally(reference, by_word[3], 1)
        hits, base = _credit(words, down, marked, by_word[2], by_word[3], powers, weighted)
        _tally(summary, by_word[2], 0)
        _tally(reference, by_word[3], 0)
        out = counts[pair]
        out[0], out[1], out[2], out[3] = base**weight, len(summary) ** weight, hits, base
    return True


@inner
def _mark_union(
    words: Ids,
    down: Integers,
    across: Integers,
    by_word: Integers,
    by_place: Integers,
    values: Floats,
    powers: Floats,
    moves: Bytes,
    marked: Bytes,
) -> bool:
    """Marks the reference's aligned words, given the bounds of its sentences and of the summary's."""
    in_summary, in_reference = by_word[0], by_word[1]  # where the last sentence seen with this word ends
    rows, places, columns = by_place[0], by_place[1], by_place[2]
    for s in range(len(across) - 1):
        for place in range(across[s], across[s + 1]):
            in_summary[words[place]] = across[s + 1]
        for r in range(len(down) - 1):
            height = _shrink(words, down[r], down[r + 1], in_summary, across[s + 1], _ROW_GAP, rows, places)
            if height == 0:
                continue
            for row in range(height):
                in_reference[words[places[row]]] = down[r + 1]
            width = _shrink(
                words, across[s], across[s + 1], in_reference, down[r + 1], _COLUMN_GAP, columns, by_place[3]
            )
            if height * width > len(moves):
                return False
            _fill(rows[:height], columns[:width], powers, values, by_place[4], moves)
            _trace(moves, height, width, places, marked)
    return True


@inner
def _shrink(
    words: Ids, start: int, end: int, seen: Integers, stamp: int, gap: int, out: Integers, places: Integers
) -> int:
    """Keeps the words that the other sentence has, and one gap after each run of them."""
    size, after_shared = 0, False
    for place in range(start, end):
        shared = seen[words[place]] == stamp
        out[size], places[size] = words[place] if shared else gap, place
        size += shared | after_shared
        after_shared = shared
    return size


@inner
def _fill(rows: Integers, columns: Integers, powers: Floats, values: Floats, runs: Integers, moves: Bytes) -> None:
    """The script's table: a match always takes the diagonal, and a tie steps back in the reference."""
    width = len(columns)
    for column in range(width):
        values[column], runs[column] = 0.0, 0
    for row in range(len(rows)):
        left, diagonal, run = 0.0, 0.0, 0
        for column in range(width):
            up, run_above = values[column], runs[column]
            if rows[row] == columns[column]:
                left, run, move = diagonal + powers[run + 1] - powers[run], run + 1, _DIAGONAL
            else:
                left, run, move = up if up > left else left, 0, _UP if up >= left else _LEFT
            values[column], runs[column], moves[row * width + column] = left, run, move
            diagonal, run = up, run_above


@inner
def _trace(moves: Bytes, height: int, width: int, places: Integers, marked: Bytes) -> None:
    row, column = height - 1, width - 1
    while row >= 0 and column >= 0:
        move = moves[row * width + column]
        marked[places[row]] |= move == _DIAGONAL
        row -= move != _LEFT
        column -= move != _UP


@inner
def _tally(text: Ids, counts: Integers, step: int) -> None:
    """Counts the words with a step of 1, and clears them again with 0."""
    for index in range(len(text)):
        counts[text[index]] = (counts[text[index]] + 1) * step


@inner
def _credit(
    words: Ids,
    bounds: Integers,
    marked: Bytes,
    in_summary: Integers,
    in_reference: Integers,
    powers: Floats,
    weighted: bool,
) -> tuple[float, float]:
    """The hits among the marks, which it clears, and the weighted length of the reference.

    A word counts no more often than either text has it. As in the script, one that is used up does not end a run.
    """
    hits = base = 0.0
    for sentence in range(len(bounds) - 1):
        end, run = bounds[sentence + 1], 0
        base += powers[end - bounds[sentence]]
        for place in range(bounds[sentence], end):
            word = words[place]
            if marked[place] and in_summary[word] and in_reference[word]:
                in_summary[word] -= 1
                in_reference[word] -= 1
                run += 1
                if not weighted or place + 1 == end or not marked[place + 1]:
                    hits, run = hits + powers[run], 0
            marked[place] = 0
    return hits, base
