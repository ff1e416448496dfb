"""The two ways to say which files are compared: XML, and a list."""

import os
from codecs import BOM_UTF8
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import ElementTree

from evaluation.rouge.command.summaries import read_bytes
from summarizer.errors import InputError


class Evaluation(NamedTuple):
    id: str
    layout: str  # SPL, SEE or ISI
    peers: dict[str, str]  # paths by system id
    models: list[str]


def read_list(path: Path, layout: str, system: str) -> list[Evaluation]:
    """Each line names a peer and its models. Evaluations are numbered from 1."""
    evaluations: list[Evaluation] = []
    for number, line in enumerate(read_bytes(path).removeprefix(BOM_UTF8).splitlines(), start=1):
        names = list(map(os.fsdecode, line.split()))
        if not names or names[0].startswith("#"):
            continue
        if len(names) < 2:
            raise InputError(f"Line {number} of {path} must name a peer and at least one model, with spaces between.")
        evaluations.append(Evaluation(str(len(evaluations) + 1), layout, {system: names[0]}, names[1:]))
    if not evaluations:
        raise InputError(f"{path} lists no files.")
    return evaluations


def read_xml(path: Path) -> list[Evaluation]:
    content = read_bytes(path, wide=True).lstrip()
    try:
        root = ElementTree.fromstring(content)
    except (ParseError, ValueError, LookupError) as error:
        raise InputError(f"{path} cannot be read as XML: {error}. For a list of files, add -z SPL.") from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2].upper()
    evaluations = [_evaluation(name, element) for name, element in _by_id(root, "EVAL", str(path)).items()]
    if not any(evaluation.peers for evaluation in evaluations):
        raise InputError(f"{path} has no EVAL element with a peer.")
    return evaluations


def _evaluation(name: str, element: Element) -> Evaluation:
    where = f"Evaluation {name}"
    layout = element.find("INPUT-FORMAT[@TYPE]")
    if layout is None:
        raise InputError(f"{where} has no INPUT-FORMAT with a TYPE.")
    peers, models = _paths(element, "PEER-ROOT", "P", where), _paths(element, "MODEL-ROOT", "M", where)
    if not models:
        raise InputError(f"{where} has no models.")
    return Evaluation(name, layout.attrib["TYPE"], peers, list(models.values()))


def _paths(element: Element, root_tag: str, tag: str, where: str) -> dict[str, str]:
    root = element.findtext(root_tag, "").strip()
    if not root:
        raise InputError(f"{where} has no {root_tag}.")
    return {name: f"{root}/{(file.text or '').strip()}" for name, file in _by_id(element, tag, where).items()}


def _by_id(parent: Element, tag: str, where: str) -> dict[str, Element]:
    """A repeated id is refused, where the script would silently drop all but the last."""
    found: dict[str, Element] = {}
    for element in parent.iter(tag):
        name = element.get("ID")
        if name is None:
            raise InputError(f"{where} has an element {tag} without an ID.")
        if name in found:
            raise InputError(f"{where} has two {tag} elements with the ID “{name}”. Give each its own.")
        found[name] = element
    return found
