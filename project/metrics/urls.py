from django.urls import path

from project.metrics import pyramids, views

urlpatterns = [
    path("collections/<str:name>/metrics/", views.metrics, name="metrics"),
    path("collections/<str:name>/pyramid/", pyramids.pyramid, name="pyramid"),
]
