from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from project.boards.display import Display
from project.boards.exports import download_board
from project.boards.exports.submission import submission_of
from project.boards.links import Links
from project.boards.opening import Opening
from project.boards.presenting import report_context
from project.corpora.access import collection_view, page_context
from project.corpora.models import Access, Collection
from project.jobs.views import poll
from project.runs.controls import find_run
from project.runs.measures import available_metrics
from project.runs.task_choice import offered_tasks, page_task
from project.tables import attachment

ROWS_PER_PAGE = 60


@collection_view(Access.SCORES)
def board(request: HttpRequest, collection: Collection) -> HttpResponse:
    task, display = page_task(collection, request.GET), Display.among(request.GET)
    context: dict[str, Any] = {"task": task, "tasks": offered_tasks(collection), "metrics": available_metrics(task)}
    if not context["metrics"]:
        return render(request, "boards/unscorable.html", page_context(request, collection) | context)
    opening = Opening.of(request, task)
    if request.method == "POST":
        return redirect(request.get_full_path())
    if progress := poll(request, opening.readiness.pending):
        return progress
    if format_name := request.GET.get("format"):
        whole = opening.whole_board()
        return download_board(whole, display.rows(whole), format_name, pairs=request.GET.get("table") == "pairs")
    context |= opening.context(request) | _choices(opening) | {"display": display}
    if finished := opening.board():
        page = Paginator(display.rows(finished), ROWS_PER_PAGE).get_page(request.GET.get("page"))
        sort = display.sort or f"-{finished.metric.name}"
        context |= report_context(finished, list(page), Links(opening.task, opening.query), sort) | {"page": page}
    return render(request, "boards/board.html", context)


def _choices(opening: Opening) -> dict[str, Any]:
    main, *beside = opening.measures
    kinds = [f"{kind}s" for kind in main.scorer.against if kind in opening.task.kinds and not main.scorer.needs]
    return {"also": [measure.metric.name for measure in beside], "kinds": kinds if len(kinds) > 1 else []}


@collection_view(Access.TEXT)
def run_submission(request: HttpRequest, collection: Collection, run_id: int) -> HttpResponse:
    return attachment(*submission_of(find_run(collection, run_id)))
