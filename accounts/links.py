"""Links that work once: to sign in, and to make the owner's account."""

import secrets
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from accounts import server
from accounts.models import Link, Person
from accounts.tokens import digest

MAILED_LIFE = timedelta(minutes=30)
PRINTED_LIFE = timedelta(days=7)


def _new_link(route: str, person: Person | None, life: timedelta, leads_to: str) -> str:
    token = secrets.token_urlsafe(32)
    Link.objects.filter(expires__lt=timezone.now()).delete()
    Link.objects.create(person=person, digest=digest(token), expires=timezone.now() + life, leads_to=leads_to[:300])
    return server.absolute(reverse(route, args=[token]))


def sign_in_link(person: Person, life: timedelta = MAILED_LIFE, leads_to: str = "/") -> str:
    return _new_link("sign-in-link", person, life, leads_to)


def owner_link() -> str | None:
    return None if server.has_owner() else _new_link("first-start", None, PRINTED_LIFE, "/")


def live_link(token: str) -> Link | None:
    return Link.objects.select_related("person").filter(digest=digest(token), expires__gt=timezone.now()).first()


def use_up(link: Link) -> bool:
    """False if another request got there first."""
    return Link.objects.filter(pk=link.pk).delete()[0] > 0
