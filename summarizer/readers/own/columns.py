"""Works out which column of a table holds what."""

from collections.abc import Collection

from summarizer.errors import InputError
from summarizer.readers.options import ReadOptions
from summarizer.readers.own.rows import column_key

# For each role: its own name, which always wins, then the names that other data sets use for it.
_NAMES = {
    "id": "id topic topic_id docset",
    "documents": "documents document article articles text source dialogue report body content input",
    "references": "references reference highlights abstract target summaries summary gold",
    "query": "query question",
    "title": "title",
    "granularity": "granularity",
    "extracts": "extracts",
    "systems": "systems",
    "system": "system",
    "output": "output prediction generated_summary",
    "sentences": "sentences",
    "scores": "scores",
    "sentence": "sentence num",
    "score": "score",
    "selected": "selected",
}
_KNOWN = {name for names in _NAMES.values() for name in names.split()}
_OPTIONS = {"documents": "document", "references": "summary", "id": "id", "query": "query"}


def is_known(column: str, options: ReadOptions) -> bool:
    return column in _KNOWN or column in _chosen(options).values()


def roles(columns: Collection[str], options: ReadOptions) -> dict[str, str]:
    """From role to column. Nothing is guessed where two columns could fill one role."""
    found = _chosen(options)
    for column in found.values():
        if column not in columns:
            raise _undecided(f"it has no column “{column}”", columns)
    for role, names in _NAMES.items():
        fitting = [name for name in names.split() if name in columns and name not in found.values()]
        if role in found or not fitting:
            continue
        if len(fitting) > 1 and fitting[0] != role:
            raise _undecided(f"{' and '.join(fitting)} could each be the {_OPTIONS.get(role, role)} column", columns)
        found[role] = fitting[0]
    if "sentence" not in found:
        _tell_output_from_references(found, columns, options)
    return found


def _tell_output_from_references(found: dict[str, str], columns: Collection[str], options: ReadOptions) -> None:
    """Without documents, a column called "summary" is a system's. So is "text", where a system is named."""
    named = bool(options.system) or "system" in found
    others = set(columns) - set(found.values())
    if named and found.get("documents") == "text" and not {"references", "output"} & set(found):
        found["output"] = found.pop("documents")
    if "documents" not in found and "output" not in found and "references" in found:
        if named or (found["references"] == "summary" and not others):
            found["output"] = found.pop("references")
        elif found["references"] == "summary" or (others and found["references"] != "references"):
            raise _undecided("no column is known to hold the documents", columns)
    if "documents" not in found and ("id" not in found or len(found) == 1):
        raise _undecided("no column is known to hold the documents", columns)


def _chosen(options: ReadOptions) -> dict[str, str]:
    given = {role: getattr(options, f"{option}_column") for role, option in _OPTIONS.items()}
    return {role: column_key(column) for role, column in given.items() if column}


def _undecided(cause: str, columns: Collection[str]) -> InputError:
    listed = ", ".join(column[:40] for column in list(columns)[:30])
    return InputError(f"since {cause} (choose the document and summary columns from: {listed})")
