from django.urls import include, path

from project.runs import views

of_collection = [
    path("", views.runs, name="runs"),
    path("new/", views.new_run, name="new-run"),
    path("<int:run_id>/", views.run, name="run"),
    path("<int:run_id>/cancel/", views.cancel_run, name="cancel-run"),
    path("<int:run_id>/retry/", views.retry_run, name="retry-run"),
    path("<int:run_id>/delete/", views.delete_run, name="delete-run"),
]
urlpatterns = [path("collections/<str:name>/runs/", include(of_collection))]
