"""The compiled loops of cross-validation by subtraction.

Both take tokens (`rows`) in groups of equal feature values, numbered by `groups`, and in fold order within a group.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from summarizer.systems.wpdv.roles import COUNTED, PICKED, TESTED, WITHHELD
from summarizer.systems.wpdv.votes import margin

Numbers = NDArray[np.int32]

_margin = njit(margin)  # numba's cache does not notice edits to other files: after changing `margin`, touch this one


@njit(cache=True)
def split(rows: Numbers, groups: Numbers, values: Numbers, size: int) -> tuple[Numbers, Numbers]:
    """Divide the groups by one more feature, with a stable counting sort on its values."""
    starts = np.zeros(size + 1, np.int32)
    for row in rows:
        starts[values[row] + 1] += 1
    for value in range(size):
        starts[value + 1] += starts[value]
    new_rows, new_groups = np.empty_like(rows), np.empty_like(groups)
    for index, row in enumerate(rows):
        place = starts[values[row]]
        starts[values[row]] = place + 1
        new_rows[place], new_groups[place] = row, groups[index]
    group = last_value = last_group = -1
    for index, row in enumerate(new_rows):
        group += (values[row] != last_value) | (new_groups[index] != last_group)
        last_value, last_group = values[row], new_groups[index]
        new_groups[index] = group
    return new_rows, new_groups


@njit(cache=True, inline="always")
def _count(rows: Numbers, roles: NDArray[np.uint8], start: int, end: int, role: int) -> tuple[int, int]:
    """The tokens with this role that are in an extract, and those that are not."""
    extract = total = 0
    for index in range(start, end):
        total += roles[rows[index]] & role == role
        extract += roles[rows[index]] & (role | PICKED) == role | PICKED
    return extract, total - extract


@njit(cache=True, error_model="numpy")
def vote(
    rows: Numbers,
    groups: Numbers,
    folds: Numbers,
    roles: NDArray[np.uint8],
    totals: NDArray[np.int64],
    threshold: int,
    margins: Numbers,
    voters: NDArray[np.uint16],
) -> int:
    """Add each group's vote to its tokens. Move the groups that voted to the front, and return their length."""
    kept = start = 0
    while start < len(rows):
        end = start + 1
        while end < len(rows) and groups[end] == groups[start]:
            end += 1
        all_extract, all_other = _count(rows, roles, start, end, COUNTED)
        voted = False
        first = start if all_extract + all_other >= threshold else end
        while first < end:
            fold, last = folds[rows[first]], first + 1
            while last < end and folds[rows[last]] == fold:
                last += 1
            extract, other = _count(rows, roles, first, last, WITHHELD)
            extract, other = all_extract - extract, all_other - other
            if extract + other >= threshold:
                leaning = np.int32(_margin(extract, other, totals[fold, 0], totals[fold, 1]))
                for index in range(first, last):
                    margins[rows[index]] += leaning
                    voters[rows[index]] += 1
                    voted |= roles[rows[index]] & TESTED == TESTED
            first = last
        if voted and kept < start:
            for offset in range(end - start):
                rows[kept + offset], groups[kept + offset] = rows[start + offset], groups[start + offset]
        kept += voted * (end - start)
        start = end
    return kept
