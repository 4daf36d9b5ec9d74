"""People's accounts at Discord, Google and other providers.

One is tied to a person only by that person: when they are signed in, or as they make their account. A provider's word
for an address opens nothing, verified or not, since an owner could set up a provider that vouches for any address.
"""

import time

from allauth.socialaccount.models import SocialAccount, SocialApp
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from pydantic import BaseModel

from accounts import server
from accounts.models import Person

PENDING = "pending-identity"
PENDING_SECONDS = 600


class Identity(BaseModel):
    """Whom a provider has just vouched for. `email` is empty unless the provider has verified it."""

    provider: str
    provider_name: str
    uid: str
    name: str
    email: str

    def tie_to(self, person: Person) -> None:
        SocialAccount.objects.create(user=person, provider=self.provider, uid=self.uid, extra_data={"name": self.name})


def providers() -> QuerySet[SocialApp]:
    return SocialApp.objects.order_by("name")  # type: ignore[no-any-return]


def return_address(key: str) -> str:
    return server.absolute(reverse("provider-return", args=[key]))


def keep(request: HttpRequest, identity: Identity, page: str) -> None:
    """For the form on that one page, which decides as usual whether a newcomer may make an account."""
    request.session[PENDING] = {"identity": identity.model_dump(), "page": page, "at": time.time()}


def pending(request: HttpRequest) -> Identity | None:
    kept = request.session.get(PENDING)
    if not kept or kept["page"] != request.path or time.time() - kept["at"] > PENDING_SECONDS:
        return None
    identity = Identity.model_validate(kept["identity"])
    return identity if providers().filter(provider_id=identity.provider).exists() else None


def is_only_way_in(person: Person, key: str) -> bool:
    keys = set(of(person).values_list("provider", flat=True))
    return keys == {key} and not (person.has_usable_password() or server.sends_mail())


def of(person: Person) -> QuerySet[SocialAccount]:
    return SocialAccount.objects.filter(user=person).order_by("pk")  # type: ignore[no-any-return]
