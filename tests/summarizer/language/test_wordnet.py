import math

import pytest

from summarizer.language.wordnet import Word, information, senses, word_of


def test_a_token_takes_the_base_form_of_its_word_class():
    assert word_of("Geese", "NNS") == Word("goose", "n")
    assert word_of("flooded", "VBD") == Word("flood", "v")
    assert word_of("destroys") == Word("destroy", "v")
    assert senses(word_of("1987", "CD")) == senses(word_of("zzyzx", "NNP")) == ()


def test_information_counts_the_hyponyms():
    entity, goose, gander = (senses(Word(lemma, "n"))[0] for lemma in ("entity", "goose", "gander"))
    beneath = set(goose.closure(lambda sense: sense.hyponyms() + sense.instance_hyponyms()))
    assert information(goose) == pytest.approx(1 - math.log(len(beneath) + 1) / math.log(82_115))
    assert (information(entity), information(gander)) == (0, 1)
