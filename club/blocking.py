"""Refusing another member's private messages and invitations. `talk.blocking` says which messages those are."""

from collections.abc import Collection
from uuid import UUID

from django.db import transaction

from accounts.models import Person
from club.models import Application, Block, NamedInvitation


def blockers(sender: Person, readers: Collection[UUID]) -> set[UUID]:
    return set(Block.objects.filter(blocked=sender, person__in=readers).values_list("person", flat=True))


@transaction.atomic
def block(person: Person, other: Person) -> None:
    """What they have already asked is declined, with no letter."""
    Block.objects.get_or_create(person=person, blocked=other)
    NamedInvitation.objects.filter(person=person, sender=other).update(declined=True)
    Application.objects.filter(campaign__gm=person, person=other).update(declined=True)


def unblock(person: Person, other: Person) -> None:
    Block.objects.filter(person=person, blocked=other).delete()
