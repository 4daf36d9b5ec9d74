"""Links that work once: to sign in, and to make the owner's account."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from accounts import owners, server
from accounts.letters import write_to
from accounts.models import Link, Person
from accounts.tokens import digest

MAILED_LIFE = timedelta(minutes=30)
OWNERS_LIFE = timedelta(days=1)
PRINTED_LIFE = timedelta(days=7)


def _new_link(route: str, person: Person | None, life: timedelta, leads_to: str, made_by: Person | None = None) -> str:
    token = secrets.token_urlsafe(32)
    Link.objects.filter(expires__lt=timezone.now()).delete()
    expires = timezone.now() + life
    Link.objects.create(person=person, digest=digest(token), expires=expires, leads_to=leads_to[:300], made_by=made_by)
    return server.absolute(reverse(route, args=[token]))


def sign_in_link(person: Person, life: timedelta = MAILED_LIFE, leads_to: str = "/") -> str:
    return _new_link("sign-in-link", person, life, leads_to)


@transaction.atomic
def link_from_owner(person: Person, owner: Person | None) -> str:
    """The owner could use it themself, so its account is told. With no owner, it is made at the shell."""
    if owner:
        Link.objects.filter(person=person, made_by__isnull=False).delete()
    act = owners.log(owner, "made a sign-in link for {person}", person, warns=True)
    text = f"{act.as_told} Whoever opens it can sign in as you, once.\n\nIf you didn't ask for one, ask why."
    write_to(person, "A sign-in link was made for you", text)
    return _new_link("sign-in-link", person, OWNERS_LIFE if owner else PRINTED_LIFE, "/", owner)


def owner_link() -> str | None:
    return None if server.has_owner() else _new_link("first-start", None, PRINTED_LIFE, "/")


def live_link(token: str) -> Link | None:
    return Link.objects.select_related("person").filter(digest=digest(token), expires__gt=timezone.now()).first()


def use_up(link: Link) -> bool:
    """False if another request got there first."""
    return Link.objects.filter(pk=link.pk).delete()[0] > 0
