from django.urls import include, path

from courts import views

app_name = "courts"
pages = [
    path("houses/", views.houses, name="houses"),
    path("tables/", views.tables, name="tables"),
    path("history/", views.history, name="history"),
    path("fortunes.csv", views.fortunes_csv, name="fortunes"),
    path("nobles/<slug:key>/", views.noble, name="noble"),
    path("offices/<slug:key>/", views.office, name="office"),
]
urlpatterns = [path("campaigns/<uuid:campaign_id>/court/", include(pages))]
