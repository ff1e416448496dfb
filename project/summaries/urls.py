from django.urls import path

from project.summaries import explaining, views

urlpatterns = [
    path("summarize/", views.summarize, name="summarize"),
    path("summarize/<int:summary_id>/", views.summary, name="summary"),
    path("summarize/<int:summary_id>/delete/", views.delete_summary, name="delete-summary"),
    path("models/", views.models, name="models"),
    path("models/<str:reference>/file/", views.model_file, name="model-file"),
    path("models/added-<int:model_id>/delete/", views.delete_model, name="delete-model"),
    path("collections/<str:name>/runs/<int:run_id>/extract/", explaining.run_extract, name="run-extract"),
]
