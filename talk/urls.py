from django.urls import path

from talk.views import post, scene, thread

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/talk/", thread.thread, name="talk"),
    path("campaigns/<uuid:campaign_id>/talk/new/", thread.new_thread, name="new-thread"),
    path("campaigns/<uuid:campaign_id>/talk/<slug:slug>/", thread.thread, name="thread"),
    path("campaigns/<uuid:campaign_id>/talk/<slug:slug>/scene/", scene.scene, name="scene"),
    path("campaigns/<uuid:campaign_id>/talk/<slug:slug>/<int:number>/", post.post, name="post"),
]
