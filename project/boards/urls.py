from django.urls import include, path

from project.boards import views
from project.boards.comparing import views as comparing

of_collection = [
    path("board/", views.board, name="board"),
    path("compare/", comparing.compare, name="compare"),
    path("compare/topic/", comparing.compare_topic, name="compare-topic"),
    path("runs/<int:run_id>/submission/", views.run_submission, name="run-submission"),
]
urlpatterns = [path("collections/<str:name>/", include(of_collection))]
