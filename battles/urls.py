from django.urls import path

from battles import views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/fixtures/", views.fixtures, name="fixtures"),
    path("campaigns/<uuid:campaign_id>/fixtures/date/", views.change_date, name="battle-date"),
    path("campaigns/<uuid:campaign_id>/battles/<slug:key>/", views.battle, name="battle"),
]
