from django.urls import path

from skirmish import views

app_name = "skirmish"
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/report/", views.report, name="report"),
    path("campaigns/<uuid:campaign_id>/report/<int:number>/", views.replay, name="replay"),
    path("campaigns/<uuid:campaign_id>/way/", views.way, name="way"),
]
