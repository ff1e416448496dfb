from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Count, IntegerField, OuterRef, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from project.accounts.views import signed_in
from project.corpora import models
from project.corpora.access import collection_view, page_context
from project.corpora.forms import UploadForm
from project.corpora.importing import start_upload
from project.corpora.loading import load_topics
from project.corpora.marking import mark, reference_shelves, usual_shelf
from project.corpora.models import Access, Collection, Upload
from project.corpora.unloading import unload
from project.forms import ModelSettingsForm, errors_shown_on
from project.jobs.lifecycle import cancel
from project.jobs.views import poll
from project.tables import attachment
from project.validation import validated
from summarizer.corpus import Kind
from summarizer.readers import ReadOptions
from summarizer.samples import duc_sample_archive

TOPICS_PER_PAGE = 100


def collections(request: HttpRequest) -> HttpResponse:
    visible = Collection.objects.open_to(request.user, Access.SCORES).select_related("owner")
    importing = Upload.objects.filter(uploader=request.user.pk, collection=None).select_related("job")[:5]
    return render(request, "corpora/collections.html", {"collections": visible, "uploads": importing})


@collection_view(Access.SCORES)
def collection(request: HttpRequest, collection: Collection) -> HttpResponse:
    topics = collection.topics.defer("judgements").order_by("name")
    topics = topics.annotate(document_count=_count(models.Document), reference_count=_count(models.Reference))
    context: dict[str, object] = {
        "topics": Paginator(topics, TOPICS_PER_PAGE).get_page(request.GET.get("page")),
        "uploads": collection.uploads.defer("report").select_related("job", "uploader")[:20],
    }
    if collection.allows(request.user, Access.MANAGE):
        context["authors"] = {
            "system": _authors(models.Peer, collection),
            "author": _authors(models.Reference, collection),
        }
    return render(request, "corpora/collection.html", page_context(request, collection) | context)


def _authors(model: type[models.Peer | models.Reference], collection: Collection) -> list[str]:
    return sorted(model.objects.filter(topic__collection=collection).values_list("author", flat=True).distinct())


def _count(model: type[models.Document | models.Reference]) -> Subquery:
    rows = model.objects.filter(topic=OuterRef("pk")).values("topic")
    return Subquery(rows.annotate(count=Count("pk")).values("count"), IntegerField())


@require_POST
@collection_view(Access.MANAGE)
def unload_summaries(request: HttpRequest, collection: Collection) -> HttpResponse:
    system, author, topic_id = (request.POST.get(field, "") for field in ("system", "author", "topic"))
    messages.success(request, unload(collection, system=system, author=author, topic_id=topic_id.strip()))
    return redirect(collection)


@collection_view(Access.TEXT)
def topic(request: HttpRequest, collection: Collection) -> HttpResponse:
    """The topic that `?id=` names, with the references of one `?length=`."""
    topics = load_topics(collection.topics.filter(name=request.GET.get("id", "")))
    if not topics:
        raise Http404
    topic = topics[0]
    shelves = reference_shelves(topic)
    length = request.GET.get("length", "")
    length = length if length in shelves else usual_shelf(shelves)
    references = shelves.get(length, [])
    picks = {f"{r.author} on {r.document}" if r.document else r.author: r.picks for r in references if r.picks}
    choosers, documents = mark(topic, picks)
    abstracts = [reference for reference in references if reference.kind == Kind.ABSTRACT]
    context = {"topic": topic, "lengths": list(shelves), "length": length, "abstracts": abstracts}
    context |= {"choosers": choosers, "documents": documents}
    return render(request, "corpora/topic.html", page_context(request, collection) | context)


@login_required
def new_upload(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request.POST or None, request.FILES or None, initial={"name": request.GET.get("name", "")})
    options = ModelSettingsForm(ReadOptions, request.POST or None, prefix="read")
    if form.is_valid() and options.is_valid():
        with errors_shown_on(form):
            name, read_options = form.cleaned_data["name"], validated(ReadOptions, options.settings)
            return redirect(start_upload(signed_in(request), name, form.uploaded(), read_options))
    known = Collection.objects.open_to(request.user, Access.WORK)
    context = {"form": form, "options": options, "known": known, "limit": settings.UPLOAD_BYTES}
    return render(request, "corpora/new_upload.html", context)


@login_required
def upload(request: HttpRequest, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(Upload.objects.open_to(signed_in(request)).select_related("job"), pk=upload_id)
    return poll(request, [upload.job] if upload.job else []) or render(
        request, "corpora/upload.html", {"upload": upload}
    )


@require_POST
@login_required
def cancel_upload(request: HttpRequest, upload_id: int) -> HttpResponse:
    upload = get_object_or_404(Upload.objects.open_to(signed_in(request)), pk=upload_id)
    cancel([upload.job_id] if upload.job_id else [])
    return redirect(upload)


def sample_archive(request: HttpRequest) -> HttpResponse:
    return attachment(duc_sample_archive(), "sumlab-sample", "zip", "application/zip")
