"""A model-written topic about a flood, with model-labelled annotations."""

from summarizer.corpus import Budget, Kind, Reference, Topic
from summarizer.judgements import ContentUnit, Pyramid, PyramidAnnotation, UnitMatch

REFERENCES = (
    "The river flooded the old town on Monday.\nAbout 300 residents were evacuated, and the stone bridge collapsed.",
    "On Monday the river flooded the town.\nRescuers evacuated 300 residents.\nThe mayor promised higher levees.",
    "A flooding river covered the old town.\nThe stone bridge collapsed overnight.",
    "The town was flooded by the river, and 300 residents were evacuated.\nFarmers lost their wheat harvest.",
)
PYRAMID = Pyramid(
    (
        ContentUnit("levees", "The mayor promised higher levees", ("The mayor promised higher levees",)),
        ContentUnit("flood", "The river flooded the town", ("river flooded the old town",) * 4),
        ContentUnit("evacuation", "300 residents were evacuated", ("evacuated 300 residents",) * 3),
        ContentUnit("bridge", "The bridge collapsed", ("the stone bridge collapsed",) * 2),
    ),
    models=4,
)
TEXT = "The café shut when the river\nflooded the town.\nLater the stone bridge collapsed."
ANNOTATIONS = (
    PyramidAnnotation("7", "p", (UnitMatch("flood", ("the riverflooded...town",)), UnitMatch("bridge")), unmatched=2),
    PyramidAnnotation("7", "q", (UnitMatch("flood"), UnitMatch("flood"))),
)
BUDGET = Budget(100)


def flood(references=REFERENCES, **fields):
    written = tuple(Reference(name, Kind.ABSTRACT, text) for name, text in zip("ABCD", references, strict=False))
    return Topic("flood", references=written, **fields)
