from django.urls import include, path

from settlements import views

app_name = "settlements"

pages = [
    path("settlements/", views.settlements, name="settlements"),
    path("settlements/<slug:key>/", views.settlement, name="settlement"),
    path("families/", views.family, name="families"),
    path("families/<slug:seat>/", views.family, name="family"),
    path("characters/<slug:key>/", views.character, name="character"),
    path("replays/", views.replay, name="replays"),
    path("replays/<int:round>/", views.replay, name="replay"),
    path("upgrades/", views.catalogue, name="catalogue"),
]

urlpatterns = [path("campaigns/<uuid:campaign_id>/", include(pages))]
