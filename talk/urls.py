from django.urls import path

from talk import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/talk/", views.thread, name="talk"),
    path("campaigns/<uuid:campaign_id>/talk/new/", views.new_thread, name="new-thread"),
    path("campaigns/<uuid:campaign_id>/talk/<slug:slug>/", views.thread, name="thread"),
]
