"""Who is calling. The API takes tokens and never cookies, so no other site can call it in a user's name."""

from typing import Any

from django.contrib.auth.models import AnonymousUser, User
from django.http import HttpRequest
from ninja.errors import HttpError
from ninja.security import HttpBearer

from project.api.models import Token
from project.corpora.access import find_collection
from project.corpora.models import Access, Collection
from summarizer.errors import InputError


class Bearer(HttpBearer):
    """Sets `request.user`. Where `visitors` are let in, a request with no token is one; a wrong token never is."""

    def __init__(self, *, visitors: bool) -> None:
        super().__init__()
        self.visitors = visitors

    def __call__(self, request: HttpRequest) -> Any:
        request.user = AnonymousUser()
        return request.user if self.visitors and self.header not in request.headers else super().__call__(request)

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := Token.holder(token):
            request.user = user
        return user


TOKEN = Bearer(visitors=False)
TOKEN_OR_VISITOR = Bearer(visitors=True)


def reach(request: HttpRequest, name: str, access: Access) -> Collection:
    try:
        return find_collection(request.user, name, access)
    except InputError as error:
        raise HttpError(404, str(error)) from error
