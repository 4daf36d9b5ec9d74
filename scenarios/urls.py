from django.urls import include, path

from scenarios.views import catalogue, checking, saving, sharing, story, world

editor_patterns = [
    path("", story.story, name="scenario"),
    path("pictures/", saving.upload_picture, name="scenario-pictures"),
    path("pictures/<slug:key>/", saving.picture, name="scenario-picture"),
    path("check/", checking.check, name="scenario-check"),
    path("check/world.svg", checking.picture, name="scenario-world"),
    path("check/replay/", checking.replay, name="scenario-replay"),
    path("share/", sharing.share, name="scenario-share"),
    path("share/file/", sharing.download, name="scenario-file"),
]

urlpatterns = [
    path("scenarios/", catalogue.catalogue, name="scenarios"),
    path("scenarios/listed/<slug:key>.svg", catalogue.cover, name="listed-scenario-cover"),
    path("scenarios/listed/<slug:key>.json", catalogue.download, name="listed-scenario-file"),
    path("scenarios/<uuid:scenario_id>/", include(editor_patterns)),
    path("", include("scenarios.mapping.urls")),
    path("campaigns/<uuid:campaign_id>/scenario/", world.choose, name="choose-world"),
    path("campaigns/<uuid:campaign_id>/scenario/side/", world.choose_side, name="choose-side"),
    path("campaigns/<uuid:campaign_id>/scenario/world.svg", world.picture, name="lobby-world"),
]
