from django.urls import include, path

from project.experiments.views import experiments, reproductions

of_collection = [
    path("", experiments.experiments, name="experiments"),
    path("new/", experiments.new_experiment, name="new-experiment"),
    path("<int:experiment_id>/", experiments.experiment, name="experiment"),
    path("<int:experiment_id>/cancel/", experiments.cancel_experiment, name="cancel-experiment"),
    path("<int:experiment_id>/retry/", experiments.retry_experiment, name="retry-experiment"),
    path("<int:experiment_id>/delete/", experiments.delete_experiment, name="delete-experiment"),
    path("<int:experiment_id>/list/", experiments.list_cell, name="list-experiment-cell"),
]
of_reproductions = [
    path("", reproductions.reproductions, name="reproductions"),
    path("<int:reproduction_id>/", reproductions.reproduction, name="reproduction"),
    path("<int:reproduction_id>/cancel/", reproductions.cancel_reproduction, name="cancel-reproduction"),
    path("<int:reproduction_id>/retry/", reproductions.retry_reproduction, name="retry-reproduction"),
    path("<int:reproduction_id>/delete/", reproductions.delete_reproduction, name="delete-reproduction"),
]
urlpatterns = [
    path("collections/<str:name>/experiments/", include(of_collection)),
    path("reproductions/", include(of_reproductions)),
]
