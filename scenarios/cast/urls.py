from django.urls import include, path

from scenarios.cast import sheet_views, views

cast_patterns = [
    path("", views.cast, name="scenario-cast"),
    path("sides/<slug:key>/", views.side, name="scenario-side"),
    path("sides/<slug:key>/remove/", views.remove, name="scenario-side-remove"),
    path("lists/<str:name>/", views.long_list, name="scenario-list"),
    path("sheet/", sheet_views.sheet, name="scenario-sheet"),
    path("sheet/download/", sheet_views.download, name="scenario-sheet-download"),
]

urlpatterns = [path("scenarios/<uuid:scenario_id>/cast/", include(cast_patterns))]
