from django.urls import include, path

from scenarios.mapping import editor, globe, starting

map_patterns = [
    path("", editor.editor, name="scenario-map"),
    path("data/", editor.data, name="scenario-map-data"),
    path("new/", starting.new_map, name="scenario-new-map"),
    path("earth/", globe.earth, name="scenario-earth"),
    path("earth/preview/", globe.preview, name="scenario-earth-preview"),
]

urlpatterns = [
    path("scenarios/<uuid:scenario_id>/map/", include(map_patterns)),
    path("earth/coasts.txt", globe.coastline, name="earth-coasts"),
]
