"""The page where a person makes and revokes her tokens."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from project.accounts.views import signed_in
from project.api.models import Token


@never_cache
@login_required
def tokens(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    secret = Token.issue(user, request.POST.get("name") or "unnamed") if request.method == "POST" else ""
    return render(request, "api/tokens.html", {"tokens": user.tokens.order_by("-pk"), "secret": secret})


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    signed_in(request).tokens.filter(pk=token_id).delete()
    return redirect("tokens")
