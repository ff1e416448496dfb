from django.contrib.auth import login
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from project.accounts.links import tokens


def sign_in(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/sign_in.html")


def sign_in_by_link(request: HttpRequest, user_id: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=user_id, is_active=True).first()
    if tokens.check_token(user, token):
        login(request, user)
    elif request.user != user:
        return render(request, "accounts/sign_in.html", {"spent": True}, status=403)
    return redirect("collections")


def signed_in(request: HttpRequest) -> User:
    """The user of a view that needs a sign-in."""
    assert isinstance(request.user, User)
    return request.user
