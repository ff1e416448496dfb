from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from project.boards.building import build_board
from project.boards.charts import curves_chart, scores_chart
from project.boards.preparing import prepare_board
from project.boards.query import BoardQuery
from project.boards.report import Board
from project.corpora.access import collection_view, page_context
from project.corpora.models import Access, Collection
from project.jobs.views import poll
from project.runs.measures import available_metrics
from project.runs.task_choice import offered_tasks, page_task, saved


@collection_view(Access.SCORES)
def board(request: HttpRequest, collection: Collection) -> HttpResponse:
    task, query = page_task(collection, request.GET), BoardQuery.among(request.GET)
    context = page_context(request, collection) | {"task": task, "tasks": offered_tasks(collection), "query": query}
    metrics = available_metrics(task)
    if not metrics:
        return render(request, "boards/unscorable.html", context)
    task = saved(task)
    measures = query.measures(task)
    retry = request.method == "POST" and collection.allows(request.user, Access.WORK)
    readiness = prepare_board(task, measures, retry=retry)
    if request.method == "POST":
        return redirect(request.get_full_path())
    if progress := poll(request, readiness.pending):
        return progress
    context |= {"readiness": readiness, "metrics": metrics, "measure": measures[0]}
    context["also"] = [measure.metric.name for measure in measures[1:]]
    if finished := build_board(measures, readiness.runs, query):
        charts = {"scores_chart": scores_chart(finished), "curves_chart": curves_chart(finished)}
        context |= {"board": finished, "lines": _lines(finished), **charts}
    return render(request, "boards/board.html", context)


def _lines(board: Board) -> list[dict[str, object]]:
    return [
        {"row": row, "detail": board.details[row.name], "beside": [c.estimates.get(row.name) for c in board.columns]}
        for row in board.leaderboard.rows
    ]
