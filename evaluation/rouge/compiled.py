"""Compiles the inner loops.

numba checks a cached function against its own file only, so compiled functions never call across files.
"""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

import numba
import numpy as np
from numba.extending import register_jitable
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Ids = NDArray[np.uint32]  # unsigned, which spares each look-up a test for a negative index
Integers = NDArray[np.int64]
Floats = NDArray[np.float64]

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

# Callers allocate every array. Without reference counting the loops compile and run much faster.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


def compiled(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """The machine code is kept beside the source or, if that is read-only, in the user's cache folder."""
    try:
        return numba.njit(function, cache=True, **_OPTIONS)
    except RuntimeError:  # neither can be written to
        return numba.njit(function, **_OPTIONS)


def inner(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """For a function that only compiled code calls. It is cached as part of its caller."""
    return register_jitable(forceinline=True, **_OPTIONS)(function)
