from django.urls import path

from project.corpora import sharing, views

urlpatterns = [
    path("", views.collections, name="collections"),
    path("sample.zip", views.sample_archive, name="sample-archive"),
    path("uploads/new/", views.new_upload, name="new-upload"),
    path("uploads/<int:upload_id>/", views.upload, name="upload"),
    path("uploads/<int:upload_id>/cancel/", views.cancel_upload, name="cancel-upload"),
    path("collections/<str:name>/", views.collection, name="collection"),
    path("collections/<str:name>/topic/", views.topic, name="topic"),
    path("collections/<str:name>/sharing/", sharing.sharing, name="sharing"),
    path("collections/<str:name>/unload/", views.unload_summaries, name="unload"),
    path("collections/<str:name>/delete/", sharing.delete_collection, name="delete-collection"),
]
