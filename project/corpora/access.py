"""Finding a collection on behalf of someone."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse

from project.corpora.models import Access, Collection, Visitor
from summarizer.errors import InputError

View = Callable[..., HttpResponse]


def find_collection(user: Visitor, name: str, access: Access) -> Collection:
    """For names that a user typed."""
    allowed = Collection.objects.open_to(user, access)
    if collection := allowed.filter(name__iexact=name.strip()).first():
        return collection
    names = ", ".join(allowed.values_list("name", flat=True))
    hint = f"Choose from: {names}." if names else "Load or upload one first."
    raise InputError(f"There is no collection called “{name}”. {hint}")


def collection_view(access: Access) -> Callable[[View], View]:
    """Hands a view the collection that its URL names. One that is closed to the user looks like one that is absent."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, name: str, **arguments: Any) -> HttpResponse:
            if collection := Collection.objects.open_to(request.user, access).filter(name__iexact=name).first():
                return view(request, collection, **arguments)
            if request.user.is_authenticated:
                raise Http404
            return redirect_to_login(request.get_full_path())

        return guarded

    return decorate


def page_context(request: HttpRequest, collection: Collection) -> dict[str, Any]:
    """What every page of a collection needs: the collection, and `may.text`, `may.work` and `may.manage`."""
    kinds = (Access.TEXT, Access.WORK, Access.MANAGE)
    return {"collection": collection, "may": {a.name.lower(): collection.allows(request.user, a) for a in kinds}}
