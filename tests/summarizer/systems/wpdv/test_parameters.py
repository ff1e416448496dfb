import pytest
from pydantic import ValidationError

from summarizer.systems.wpdv import PRESETS, WpdvParameters


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_names_its_features(preset):
    assert WpdvParameters(features=preset).features == PRESETS[preset]
    assert len(WpdvParameters(features=[preset, "xtr"]).features) <= 12


def test_a_mix_is_the_same_however_it_is_written():
    mix = WpdvParameters(features="tags, sentence-position")
    assert mix == WpdvParameters(features=["sentence-position", "token", *reversed(PRESETS["tags"])])
    assert len(mix.features) == 8
    assert WpdvParameters(features=["xtr"]) == WpdvParameters()


@pytest.mark.parametrize(
    ("features", "message"),
    [("xtr,tags,trigrams", "the limit is 12"), ("colour", "colour"), ("", "at least 1"), (7, "valid tuple")],
)
def test_bad_features_are_refused(features, message):
    with pytest.raises(ValidationError, match=message):
        WpdvParameters(features=features)
