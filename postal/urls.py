from django.urls import path, re_path

from postal.addresses import TOKEN
from postal.views import decide, letters, preferences, troubles

app_name = "postal"

urlpatterns = [
    path("campaigns/<uuid:campaign_id>/letters/", letters.letters, name="letters"),
    path("campaigns/<uuid:campaign_id>/letters/preferences/", preferences.preferences, name="preferences"),
    path("campaigns/<uuid:campaign_id>/letters/mended/", troubles.mended, name="mended"),
    re_path(r"^mail/decide/(?P<number>[0-9]{1,15})/(?P<signed>[^/]+)/$", decide.decide, name="decide"),
    re_path(rf"^mail/settings/(?P<token>{TOKEN})/$", preferences.unsubscribe, name="unsubscribe"),
]
