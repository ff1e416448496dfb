from django.urls import path

from project.server import views

urlpatterns = [
    path("status/", views.status, name="status"),
    path("health/", views.health, name="health"),
]
