from django.urls import path

from project.api import views
from project.api.root import api

urlpatterns = [
    path("api/tokens/", views.tokens, name="tokens"),
    path("api/tokens/<int:token_id>/revoke/", views.revoke_token, name="revoke-token"),
    path("api/", api.urls),
]
