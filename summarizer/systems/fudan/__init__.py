"""Fudan's system at DUC 2005 (Zhao, Huang and Wu). `features` of each sentence, two of them `similarities`, feed a
`maxent` model; `granularity` may adjust its probabilities, and the `system` picks with a penalty for redundancy."""

from summarizer.systems.fudan.parameters import FudanParameters
from summarizer.systems.fudan.system import Fudan

__all__ = ["Fudan", "FudanParameters"]
