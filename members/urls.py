from django.urls import path

from members import views

app_name = "members"
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/notes/", views.save_notes, name="notes"),
    path("campaigns/<uuid:campaign_id>/vote/", views.vote, name="vote"),
    path("campaigns/<uuid:campaign_id>/resign/", views.resign, name="resign"),
]
