"""Collects what the report has to say about files, and says it briefly."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from textwrap import shorten

from summarizer.errors import InputError

NAMED_ONE_BY_ONE = 12  # with more files than this to one remark, a folder may stand for all that it holds


class Notes:
    def __init__(self, paths: Iterable[str]) -> None:
        self._files_in = _count_by_folder(set(paths))
        self._paths: dict[str, set[str]] = defaultdict(set)

    def add(self, path: str, remark: str) -> None:
        self._paths[remark].add(path)

    def skip(self, path: str, reason: str) -> None:
        self.add(path, f"Skipped, {reason}")

    def lines(self) -> list[str]:
        """One line per remark, from which every file it concerns can be found."""
        return [f"{remark}: {self._listing(paths)}" for remark, paths in sorted(self._paths.items())]

    def _listing(self, paths: set[str]) -> str:
        if len(paths) <= NAMED_ONE_BY_ONE:
            return ", ".join(sorted(paths))
        concerned = _count_by_folder(paths)
        whole = {f for f, count in concerned.items() if NAMED_ONE_BY_ONE < count == self._files_in[f]}
        places: dict[str, list[str]] = defaultdict(list)
        for path in sorted(paths):
            if outermost := next((folder for folder in _folders(path) if folder in whole), None):
                places[f"all {concerned[outermost]:,} files in {outermost}"] = []
            else:
                folder, slash, name = path.rpartition("/")
                places[folder + slash].append(name)
        return "; ".join(place + _braced(names) for place, names in places.items())


def nothing_readable(notes: Notes) -> InputError:
    causes = [shorten(line, 600, placeholder=" …") for line in notes.lines()[:5]]
    return InputError(f"Nothing could be read. {'. '.join(causes) or 'There are no files'}.")


def _braced(names: list[str]) -> str:
    return "{" + ", ".join(names) + "}" if len(names) > 1 else "".join(names)


def _count_by_folder(paths: set[str]) -> Counter[str]:
    return Counter(folder for path in paths for folder in _folders(path))


def _folders(path: str) -> Iterator[str]:
    """The folders around a file, outermost first."""
    end = 0
    while end := path.find("/", end) + 1:
        yield path[:end]
