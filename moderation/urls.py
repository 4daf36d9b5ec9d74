from django.urls import path

from moderation import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/order/", views.order, name="order"),
    path("campaigns/<uuid:campaign_id>/talk/<slug:slug>/<int:number>/report/", views.report, name="report-post"),
]
