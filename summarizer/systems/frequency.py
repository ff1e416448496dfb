"""The distribution of content words that SumBasic and KL-Sum both start from."""

from typing import TYPE_CHECKING, ClassVar, NamedTuple, TypeVar

import numpy as np
from pydantic import Field

from summarizer.corpus import Topic
from summarizer.language.similarity import Vector, count_terms
from summarizer.systems.base import Context, Parameters
from summarizer.systems.baseline import BaselineParameters, GreedyBaseline, sentence_stems

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class FrequencyParameters(BaselineParameters):
    question_weight: float = Field(0.5, ge=0, le=1, description="The question's share in the word probabilities.")


class Distribution(NamedTuple):
    counts: "csr_array"  # a row for each candidate
    probabilities: Vector


P = TypeVar("P", bound=FrequencyParameters)


class FrequencyBaseline(GreedyBaseline[P, Distribution]):
    parameter_model: ClassVar[type[Parameters]] = FrequencyParameters

    def assess(self, topic: Topic, context: Context) -> Distribution:
        """A question's words are mixed in as in SumFocus (Vanderwende, Suzuki, Brockett and Nenkova, 2007)."""
        vocabulary, counts = count_terms(sentence_stems(topic))
        probabilities = counts.sum(axis=0) / max(counts.sum(), 1)
        if asked := [vocabulary[stem] for stem in self.parameters.question_stems(topic) if stem in vocabulary]:
            question = np.bincount(asked, minlength=len(vocabulary)) / len(asked)
            probabilities += self.parameters.question_weight * (question - probabilities)
        return Distribution(counts, probabilities)
