from django.urls import path

from skirmish import views, watching
from skirmish.editor import starting
from skirmish.editor import views as editing

app_name = "skirmish"
urlpatterns = [
    path("campaigns/<uuid:campaign_id>/report/", views.report, name="report"),
    path("campaigns/<uuid:campaign_id>/report/<int:number>/", views.replay, name="replay"),
    path("campaigns/<uuid:campaign_id>/watch/", watching.watch, name="watch"),
    path("campaigns/<uuid:campaign_id>/way/", views.way, name="way"),
    path("scenarios/<uuid:scenario_id>/table/", editing.editor, name="table"),
    path("scenarios/<uuid:scenario_id>/table/data/", editing.data, name="table-data"),
    path("scenarios/<uuid:scenario_id>/table/new/", starting.new_table, name="new-table"),
]
