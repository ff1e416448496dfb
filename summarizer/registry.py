"""Names that lead to classes, imported only when they are asked for."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import entry_points
from pkgutil import resolve_name
from typing import TypeVar

from summarizer.errors import InputError

T = TypeVar("T")


class Registry(Mapping[str, T]):
    """Sumlab's own entries, then those that other packages declare in an entry point group."""

    def __init__(self, noun: str, group: str, built_in: dict[str, str]) -> None:
        self._noun, self._group, self._built_in = noun, group, built_in

    @cached_property
    def _paths(self) -> dict[str, str]:
        plugged_in = {entry.name: entry.value for entry in entry_points(group=self._group)}
        return self._built_in | {name: path for name, path in plugged_in.items() if name not in self._built_in}

    def __getitem__(self, name: str) -> T:
        return resolve_name(self._paths[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._paths)

    def __len__(self) -> int:
        return len(self._paths)

    def named(self, name: str) -> T:
        """Look up a name that a user gave."""
        if name not in self._paths:
            raise InputError(f"There is no {self._noun} called “{name}”. Choose from: {', '.join(self)}.")
        return self[name]
