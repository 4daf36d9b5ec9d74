from django.urls import include, path

from skirmish.forces_editor import views

pages = [
    path("forces/", views.forces, name="skirmish-forces"),
    path("forces/<slug:side>/", views.units, name="skirmish-units"),
    path("objectives/", views.objectives, name="skirmish-objectives"),
    path("special-rules/", views.special_rules, name="skirmish-special-rules"),
]

urlpatterns = [path("scenarios/<uuid:scenario_id>/", include(pages))]
