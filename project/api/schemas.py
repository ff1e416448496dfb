"""Shapes that several routes share."""

from typing import Any, Literal

from ninja import Schema
from pydantic import Field

from project.jobs.models import Job
from summarizer.corpus import Summary


class JobState(Schema):
    status: Literal["queued", "running", "done", "failed", "cancelled"]
    progress: float = Field(description="From 0 to 1.")
    step: str
    error: str


class Pending(Schema):
    """Ask again shortly: what was asked for is being computed."""

    jobs: int


class Sentence(Schema):
    document: str
    number: int


class Extract(Schema):
    text: str = Field(description="One sentence a line.")
    sentences: list[Sentence]


def job_state(job: Job, *, with_error: bool = True) -> dict[str, Any]:
    """An error may quote the data, so it is left out for those who see scores only."""
    progress, step = job.where_it_is()
    return {"status": job.status, "progress": progress, "step": step, "error": job.error if with_error else ""}


def extract_data(summary: Summary) -> dict[str, Any]:
    return {"text": summary.text, "sentences": [pick._asdict() for pick in summary.picks or ()]}
