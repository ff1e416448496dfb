from typing import Any

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from pydantic import BaseModel, Field

from evaluation.leaderboard import Row
from project.boards.comparing import charts
from project.boards.comparing.duel import Duel
from project.boards.comparing.profiles import profiles, profiles_table
from project.boards.comparing.reading import Reading
from project.boards.links import Links
from project.boards.opening import Opening
from project.boards.summaries import summaries_by_topic
from project.corpora.access import collection_view
from project.corpora.models import Access, Collection
from project.jobs.views import poll
from project.runs.measures import Measure
from project.runs.models import Source
from project.runs.task_choice import page_task, task_topic
from project.tables import download
from project.validation import validated
from summarizer.corpus import Kind, Summary, Topic

TOPICS_PER_PAGE = 100
LONGEST_PHRASE = 4


class Marking(BaseModel):
    phrase: int = Field(ge=0, le=LONGEST_PHRASE)


@collection_view(Access.SCORES)
def compare(request: HttpRequest, collection: Collection) -> HttpResponse:
    opening = Opening.of(request, page_task(collection, request.GET))
    if waiting := _waiting(request, opening):
        return waiting
    duel, format_name = _duel(request, opening), request.GET.get("format")
    if request.GET.get("table") == "habits":
        return _habits(request, duel, opening.measures[0])
    if format_name:
        return download(duel.table(), format_name)
    context = _context(request, opening, duel)
    address = context["topic_address"] if context["may"]["text"] else ""
    context |= {
        "page": Paginator(duel.rounds, TOPICS_PER_PAGE).get_page(request.GET.get("page")),
        "scatter_chart": charts.scatter_chart(duel, address),
        "differences_chart": charts.differences_chart(duel, address),
    }
    return render(request, "boards/compare.html", context)


def _habits(request: HttpRequest, duel: Duel, measure: Measure) -> HttpResponse:
    """It reads the documents, so the page asks for it once the rest is shown."""
    found = profiles(duel, measure)
    if format_name := request.GET.get("format"):
        return download(profiles_table(duel, found), format_name)
    return render(request, "boards/habits.html", {"profiles": found, "chart": charts.places_chart(found.by_name)})


@collection_view(Access.TEXT)
def compare_topic(request: HttpRequest, collection: Collection) -> HttpResponse:
    opening = Opening.of(request, page_task(collection, request.GET))
    if waiting := _waiting(request, opening):
        return waiting
    duel, measure = _duel(request, opening), opening.measures[0]
    topic = task_topic(opening.task, request.GET.get("id", ""))
    if topic is None:
        raise Http404
    size = validated(Marking, {"phrase": request.GET.get("phrase") or _usual_phrase(measure)}).phrase
    sides = [_side(duel, row, measure, topic) for row in (duel.first, duel.second)]
    reading = Reading(measure, topic, [side["summary"] for side in sides], size)
    order = [each.topic for each in duel.rounds]
    place = order.index(topic.id) if topic.id in order else None
    context = {
        "topic": topic,
        "size": size,
        "sizes": range(LONGEST_PHRASE + 1),
        "sides": zip(sides, reading.summaries(), strict=True),
        "references": list(zip(reading.authors, reading.references(), strict=True)),
        "documents": reading.documents(),
        "has_pyramid": bool(topic.pyramid or topic.references_of(Kind.ABSTRACT)),
        "previous": order[place - 1] if place else None,
        "next": order[place + 1] if place is not None and place + 1 < len(order) else None,
    }
    return render(request, "boards/topic.html", _context(request, opening, duel) | context)


def _side(duel: Duel, row: Row, measure: Measure, topic: Topic) -> dict[str, Any]:
    key = duel.board.details[row.name].key
    is_pooled = key.source == Source.PEOPLE
    draws: list[Summary] = [] if is_pooled else summaries_by_topic(measure, key, [topic])[topic.id]
    return {
        "name": row.name,
        "score": row.per_topic.get(topic.id),
        "summary": draws[0] if draws else None,
        "draws": len(draws),
        "run_id": key.run_id,
        "is_pooled": is_pooled,
    }


def _usual_phrase(measure: Measure) -> int:
    """That of ROUGE-N; none where the metric counts whole sentences; else pairs."""
    if measure.scorer.against == (Kind.EXTRACT,):
        return 0
    return next((size for size in range(1, LONGEST_PHRASE + 1) if measure.metric.name.startswith(f"rouge-{size}")), 2)


def _waiting(request: HttpRequest, opening: Opening) -> HttpResponse | None:
    """What to answer while the scores are not all there."""
    if request.method == "POST":
        return redirect(request.get_full_path())
    if progress := poll(request, opening.readiness.needed):
        return progress
    if opening.readiness.needed and "format" not in request.GET:
        return render(request, "boards/waiting.html", opening.context(request))
    return None


def _duel(request: HttpRequest, opening: Opening) -> Duel:
    return Duel.of(opening.whole_board(), request.GET.get("a"), request.GET.get("b"))


def _context(request: HttpRequest, opening: Opening, duel: Duel) -> dict[str, Any]:
    links = Links(opening.task, opening.query)
    addresses = {"compare_address": links.compare + duel.parameters, "topic_address": links.topic + duel.parameters}
    return opening.context(request) | {"duel": duel, "board": duel.board, "links": links, **addresses}
