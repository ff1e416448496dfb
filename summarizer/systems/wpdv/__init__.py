"""WPDV-XTR (van Halteren, 2002). Text becomes `cases` of `features`; their subsets cast `votes`, which are counted
by a `model` of the training cases, or for many folds at once by `subtraction`."""

from summarizer.systems.wpdv.parameters import PRESETS, WpdvParameters
from summarizer.systems.wpdv.system import Wpdv

__all__ = ["PRESETS", "Wpdv", "WpdvParameters"]
