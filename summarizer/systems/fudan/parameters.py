"""Fudan's settings. The defaults are the system as submitted."""

from typing import Literal

from pydantic import Field

from summarizer.systems.base import TrainingParameters


class FudanParameters(TrainingParameters):
    similarity: Literal["tfidf", "wordnet", "synsets", "weighted-wordnet"] = Field(
        "tfidf",
        description="The cosine of TF-IDF vectors, WordNet word similarity, the cosine over first senses, "
        "or word similarity weighted by TF-IDF.",
    )
    redundancy: bool = Field(True, description="After each pick, lower the scores of sentences that resemble it.")
    granularity: Literal["none", "information-content", "entities"] = Field(
        "none", description="How to measure whether a sentence is specific, where a topic asks for general or specific."
    )
    profile: Literal["topic", "general", "specific"] = Field(
        "topic", description="The granularity to aim for: the one each topic states, or the same for all."
    )
