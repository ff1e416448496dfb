"""Model files, for commands."""

from django.contrib.auth.models import User

from project.jobs.local import run_here
from project.runs.models import Run
from project.summaries.extractors import find_model, model_content
from project.summaries.training import request_model


def trained_content(user: User, name: str) -> bytes:
    """The file of a stored model, trained here and now if it is a run's first use."""
    model = find_model(user, name)
    if isinstance(model, Run) and (training := request_model(model)):
        run_here([training])
    return model_content(model)
