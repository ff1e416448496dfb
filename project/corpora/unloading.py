"""Takes out a system's output, or a person's references, that should not have been loaded."""

from dataclasses import replace

from django.db import transaction

from project.corpora.inventory import Inventory
from project.corpora.loading import snapshot
from project.corpora.models import Collection
from project.corpora.saving import save_changes
from project.formatting import counted
from summarizer.corpus import Topic
from summarizer.errors import InputError


def unload(collection: Collection, *, system: str = "", author: str = "", topic_id: str = "") -> str:
    """Remove one of the two, from one topic or from all, and say what went."""
    read_from, before = snapshot(collection.pk)
    after = [_without(topic, system, author) if topic_id in ("", topic.id) else topic for topic in before]
    what = f"output of “{system}”" if system else f"references by “{author}”"
    changed = sum(old != new for old, new in zip(before, after, strict=True))
    if not changed:
        raise InputError(f"{collection} holds no {what}{f' for the topic “{topic_id}”' if topic_id else ''}.")
    figures = Inventory.of(after).model_dump(mode="json")
    with transaction.atomic():
        current = Collection.objects.select_for_update().get(pk=collection.pk)
        if current.revision != read_from.revision:
            raise InputError(f"{collection} changed just now, and nothing was removed. Try again.")
        save_changes(current, before, after)
        Collection.objects.filter(pk=collection.pk).update(figures=figures)
    return f"Removed the {what} from {counted(changed, 'topic')}."


def _without(topic: Topic, system: str, author: str) -> Topic:
    """People's judgements go with the text that they judged, or a reload under that name would inherit them."""
    left = replace(
        topic,
        peers=tuple(peer for peer in topic.peers if peer.author != system),
        references=tuple(reference for reference in topic.references if reference.author != author),
    )
    if left == topic:
        return topic
    return replace(
        left,
        ratings=tuple(rating for rating in topic.ratings if rating.author not in (system, author)),
        annotations=tuple(found for found in topic.annotations if found.author not in (system, author)),
    )
