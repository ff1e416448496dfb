"""The sample that a newcomer finds on the first start."""

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from project.boards.preparing import prepare_board
from project.corpora.importing import import_now
from project.corpora.models import Collection, Visibility
from project.runs.launching import launch
from project.runs.measures import usual_measures
from project.runs.recipes import make_recipe
from project.runs.task_choice import TaskChoice, find_task, saved
from summarizer.readers import ReadOptions
from summarizer.samples import aclsum_files

SAMPLE = "aclsum"
CREDIT = (
    "250 research papers, with the sentences on each one's outcome highlighted by people. "
    "ACLSum is by Takeshita, Green, Reinig, Eckert and Ponzetto (NAACL 2024), under the MIT licence."
)


def offer_sample(owner: User) -> None:
    """Load ACLSum and queue its runs, once for a home: a sample that was deleted stays deleted."""
    marker = settings.HOME / "sample-offered"
    if not marker.exists() and not Collection.objects.filter(name__iexact=SAMPLE).exists():
        _load_sample(owner)
    marker.touch()


@transaction.atomic
def _load_sample(owner: User) -> None:
    collection = import_now(owner, SAMPLE, aclsum_files, ReadOptions()).collection
    assert collection
    collection.visibility, collection.description = Visibility.PUBLIC, CREDIT
    collection.save()
    task = saved(find_task(collection, TaskChoice.among({})))
    for system in ("wpdv", "lead"):
        launch(task, make_recipe(collection, system), creator=owner)
    prepare_board(task, usual_measures(task))
