from django.urls import path

from pictures import quota, serving, views

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/pictures/", views.pictures, name="pictures"),
    path("campaigns/<uuid:campaign_id>/pictures/<slug:key>/", serving.picture, name="picture"),
    path("account/picture-quota/", quota.set_quota, name="picture-quota"),
]
