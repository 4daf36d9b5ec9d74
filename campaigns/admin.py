"""The admin shows only what is public, and only of campaigns that its user is in. It can change none of it."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns import games
from campaigns.models import Campaign
from campaigns.record import record_models


class MembersOnly(admin.ModelAdmin):  # type: ignore[type-arg]
    members = "campaign__members__person"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return super().get_queryset(request).filter(**{self.members: request.user})

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # A filter in the address could otherwise read a hidden column, one guess at a time.
        return False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Campaign)
class CampaignAdmin(MembersOnly):
    members = "members__person"
    fields = ["name", "ruleset", "gm", "status", "phase", "created"]
    list_display = ["name", "ruleset", "status"]


for game in games.all_games():
    admin.site.register(record_models(game), MembersOnly, list_display=["__str__", "campaign"])
