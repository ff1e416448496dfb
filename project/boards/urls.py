from django.urls import path

from project.boards import views

urlpatterns = [
    path("collections/<str:name>/board/", views.board, name="board"),
]
