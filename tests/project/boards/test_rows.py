import pytest

from project.boards.rows import RowKey, label_rows
from project.corpora.models import Collection
from project.jobs.models import Job, Status
from project.runs.models import Run, Source, Task


@pytest.mark.parametrize(
    ("learned_from", "note"),
    [
        ("derived-news: extracts of 50 words", "trained elsewhere"),
        ("news: labels derived from abstracts of 50 words", "trained elsewhere, labels from abstracts"),
    ],
)
def test_a_row_says_where_its_labels_came_from(learned_from, note):
    task, job = Task(collection=Collection(pk=1)), Job(status=Status.DONE)
    run = Run(pk=1, task=task, job=job, documents_revision=0, training_ids=[2], training_note=learned_from)
    [label] = label_rows([RowKey(Source.RUN, 1)], [run], "").values()
    assert label.note == note
