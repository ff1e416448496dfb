"""Tags and entities for a document's body sentences, computed once and stored by content."""

from collections.abc import Mapping
from enum import StrEnum


class Layer(StrEnum):
    TAGS = "tags"
    ENTITIES = "entities"


class Annotations:
    def __init__(self, stored: Mapping[str, bytes] | None = None) -> None:
        self._stored = stored or {}
