from allauth.account.decorators import secure_admin_login
from django.contrib import admin
from django.urls import include, path

from campaigns import games
from campaigns.api import api
from club.api import router as club_api
from devices.api import router as devices_api
from history.api import router as history_api
from members.api import router as members_api
from pictures.api import router as pictures_api
from regnal.healthz import healthz
from rulings.api import router as rulings_api
from search.api import router as search_api
from talk.api import router as talk_api

handler500 = "regnal.failures.server_error"
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
api.add_router("", rulings_api)
api.add_router("", history_api)
api.add_router("", members_api)
api.add_router("", pictures_api)
api.add_router("", talk_api)
api.add_router("", search_api)
api.add_router("", devices_api)
api.add_router("", club_api)

urlpatterns = [
    path("healthz", healthz),
    path("api/v1/", api.urls),
    path("", include("campaigns.urls")),
    *(path("", include((f"{game.app}.urls", game.app))) for game in games.all_games() if game.has_urls),
    path("", include("postal.urls")),
    path("", include("talk.urls")),
    path("", include("search.urls")),
    path("", include("library.urls")),
    path("", include("pictures.urls")),
    path("", include("relays.urls")),
    path("", include("devices.urls")),
    path("", include("rulings.urls")),
    path("", include("history.urls")),
    path("", include("houserules.urls")),
    path("", include("scenarios.urls")),
    path("", include("scenarios.cast.urls")),
    path("", include("skirmish.forces_editor.urls")),
    path("", include("archives.urls")),
    path("", include("desk.urls")),
    path("", include("battles.urls")),
    path("", include("members.urls")),
    path("", include("club.urls")),
    path("", include("moderation.urls")),
    path("", include("owner.urls")),
    path("", include("manual.urls")),
    path("account/", include("accounts.urls")),
    path("admin/", admin.site.urls),
]
