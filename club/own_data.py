"""The club's part of a person's own data. Their profile's picture is among their pictures."""

from typing import Any

from accounts.models import Person
from club.models import Application, Block, Consent, NamedInvitation, Profile, Rating, Result, Sitting


def data_of(person: Person) -> dict[str, Any]:
    columns = {
        "blocked": (Block, ["blocked__name"]),
        "applications": (Application, ["campaign", "words", "declined", "at"]),
        "invitations": (NamedInvitation, ["campaign", "sender__name", "plays", "declined"]),
        "earlier_seats": (Sitting, ["campaign", "seat", "on_time", "late", "left", "rescued"]),
        "rated_games": (Consent, ["game"]),
        "results": (Result, ["campaign", "place", "seats", "won", "left", "change", "remark", "at"]),
        "ratings": (Rating, ["ruleset", "mu", "sigma", "points", "games", "rivals"]),
    }
    data: dict[str, Any] = {
        "profile": Profile.objects.filter(person=person)
        .values("words", "hidden", "hears_of_games", "volunteers")
        .first()
    }
    for name, (model, names) in columns.items():
        data[name] = list(model._default_manager.filter(person=person).order_by("pk").values(*names))
    return data
