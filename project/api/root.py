"""The API as a whole. Its OpenAPI page is at /api/docs."""

from django.http import HttpRequest, HttpResponse
from ninja import NinjaAPI, Swagger

from project.api import boards, collections, experiments, runs, summaries
from project.api.access import TOKEN
from summarizer.errors import InputError

api = NinjaAPI(
    title="Sumlab",
    version="1",
    description="Send `Authorization: Bearer TOKEN`. Get a token from `sumlab token`, or at /api/tokens/.",
    auth=TOKEN,
    docs=Swagger(settings={"validatorUrl": None}),  # or the page would send the schema's address to swagger.io
    urls_namespace="api",
)
for part in (collections, runs, boards, experiments, summaries):
    api.add_router("", part.router)


@api.exception_handler(InputError)
def refuse(request: HttpRequest, error: InputError) -> HttpResponse:
    return api.create_response(request, {"detail": str(error)}, status=400)
