from django.urls import path

from owner.views import people, server, signing_in

app_name = "owner"
urlpatterns = [
    path("server/", server.overview, name="health"),
    path("server/people/", people.everyone, name="people"),
    path("server/people/<uuid:person_id>/", people.person, name="person"),
    path("server/reports/", server.reports, name="reports"),
    path("server/storage/", server.room, name="storage"),
    path("server/settings/", server.settings, name="settings"),
    path("server/signing-in/", signing_in.every_provider, name="providers"),
    path("server/signing-in/<slug:key>/", signing_in.one_provider, name="provider"),
    path("server/log/", server.log, name="log"),
    path("welcome/<str:token>/", people.welcome, name="welcome"),
]
