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
OUTPUT_ROLES = {"output", "sentences", "scores"}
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
    _tell_output_from_references(found, columns, options)
    _check_enough(found, columns, options)
    return found


def _tell_output_from_references(found: dict[str, str], columns: Collection[str], options: ReadOptions) -> None:
    """Where a system is named, "summary" or "text" is its output. So is a "summary" that comes with an id alone."""
    if "output" in found or "sentence" in found or options.document_column:
        return
    named = bool(options.system) or "system" in found
    lone_summary = found.get("references") == "summary" and len(columns) == 2
    if named and found.get("documents") == "text" and "references" not in found:
        found["output"] = found.pop("documents")
    elif "documents" not in found and "references" in found and (named or lone_summary):
        found["output"] = found.pop("references")


def _check_enough(found: dict[str, str], columns: Collection[str], options: ReadOptions) -> None:
    """Refuse a table where a column that is not understood may well be the documents or the summaries."""
    spare = set(columns) - set(found.values())
    summaries = found.keys() & {"references", "extracts", "systems", "sentence", *OUTPUT_ROLES}
    if "documents" in found:
        if spare and not summaries and found["documents"] != "documents" and not options.document_column:
            raise _undecided("no column is known to hold the summaries", columns)
    elif "id" not in found or "sentence" in found or len(found) == 1 or (spare and summaries <= {"references"}):
        raise _undecided("no column is known to hold the documents", columns)


def _chosen(options: ReadOptions) -> dict[str, str]:
    given = {role: getattr(options, f"{option}_column") for role, option in _OPTIONS.items()}
    return {role: column_key(column) for role, column in given.items() if column}


def _undecided(cause: str, columns: Collection[str]) -> InputError:
    listed = ", ".join(column[:40] for column in list(columns)[:30])
    return InputError(f"since {cause} (choose the document and summary columns from: {listed})")
