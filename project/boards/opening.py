"""The board that a request names, as far as it is ready."""

from typing import Any, NamedTuple

from django.http import HttpRequest

from project.boards.building import build_board
from project.boards.preparing import Readiness, prepare_board
from project.boards.query import BoardQuery
from project.boards.report import Board
from project.corpora.access import page_context
from project.corpora.models import Access
from project.runs.measures import Measure
from project.runs.models import Task
from project.runs.task_choice import saved
from summarizer.errors import InputError


class Opening(NamedTuple):
    task: Task
    query: BoardQuery
    measures: list[Measure]
    readiness: Readiness

    @classmethod
    def of(cls, request: HttpRequest, task: Task) -> "Opening":
        """Queues what the board lacks. A POST also queues again what has failed."""
        task, query = saved(task), BoardQuery.among(request.GET)
        measures = query.measures(task)
        retry = request.method == "POST" and task.collection.allows(request.user, Access.WORK)
        return cls(task, query, measures, prepare_board(task, measures, retry=retry))

    def board(self) -> Board | None:
        try:
            return build_board(self.measures, self.readiness.runs, self.query)
        except InputError:
            if self.readiness.needed:  # the baseline that was asked for may be among the rows still to come
                return None
            raise

    def whole_board(self) -> Board:
        """For a download, which could not show that rows are missing."""
        if self.readiness.needed or not (board := self.board()):
            raise InputError("This board is not fully scored yet. Open its page, and download it once it is.")
        return board

    def context(self, request: HttpRequest) -> dict[str, Any]:
        return page_context(request, self.task.collection) | self._asdict() | {"measure": self.measures[0]}
