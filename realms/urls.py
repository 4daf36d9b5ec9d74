from django.urls import include, path

from realms import views

app_name = "realms"
pages = [
    path("world/", views.world_map, name="map"),
    path("countries/", views.countries, name="countries"),
    path("countries/<slug:key>/", views.characters, name="characters"),
    path("countries/<slug:key>/maps/", views.maps, name="maps"),
    path("countries/<slug:key>/records/", views.records, name="records"),
    path("countries/<slug:key>/accounts.csv", views.accounts_csv, name="accounts"),
    path("treaties/", views.treaties, name="treaties"),
    path("annals/", views.chronicle, name="chronicle"),
]
urlpatterns = [path("campaigns/<uuid:campaign_id>/", include(pages))]
