from django.urls import include, path

from scenarios.views import saving, story

editor_patterns = [
    path("", story.story, name="scenario"),
    path("data/", saving.data, name="scenario-data"),
    path("pictures/", saving.upload_picture, name="scenario-pictures"),
    path("pictures/<slug:key>/", saving.picture, name="scenario-picture"),
]

urlpatterns = [
    path("scenarios/<uuid:scenario_id>/", include(editor_patterns)),
]
