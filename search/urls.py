from django.urls import path

from search import views

urlpatterns = [path("campaigns/<uuid:campaign_id>/search/", views.search, name="search")]
