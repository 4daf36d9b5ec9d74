"""What an owner can do to an account. Each act is logged, and none can leave the server without an owner."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import PermissionDenied
from django.db import transaction

from accounts import links, owners, second_factor
from accounts.letters import write_to
from accounts.limits import Limit
from accounts.models import Link, Person
from campaigns.lobby import Refused
from owner import suspending
from owner.models import Invitation

ACTS = Limit("owner-acts", 100, 3600, "An owner can invite people and change accounts at most 100 times an hour.")


@contextmanager
def _acting(owner: Person, person: Person, *, on_self: bool = False) -> Iterator[None]:
    """With the owners locked, so that two who act on each other at once don't both succeed."""
    if person == owner and not on_self:
        raise Refused("You can’t do that to your own account.")
    ACTS.spend(owner.pk)
    with transaction.atomic():
        if owner not in list(owners.everyone().select_for_update(no_key=True)):
            raise PermissionDenied
        person.refresh_from_db()
        yield


def _end_what_they_gave_out(person: Person) -> None:
    Link.objects.filter(made_by=person).delete()
    Invitation.objects.filter(made_by=person).delete()


def _check_active(person: Person) -> None:
    if not person.is_active:
        raise Refused(f"{person.name} is suspended. Lift that first.")


def suspend(owner: Person, person: Person, *, free_seats: bool) -> None:
    with _acting(owner, person):
        if person.is_active:
            person.is_active = person.is_superuser = False
            person.save(update_fields=["is_active", "is_superuser"])
            _end_what_they_gave_out(person)
            suspending.cut_off(person)
            owners.log(owner, "suspended {person}", person)
    if suspending.tell_campaigns(person, free_seats=free_seats):
        owners.log(owner, "gave up the seats and campaigns of {person}", person)


def lift(owner: Person, person: Person) -> None:
    with _acting(owner, person):
        if not person.is_active:
            person.is_active = True
            person.save(update_fields=["is_active"])
            act = owners.log(owner, "lifted the suspension of {person}", person)
            write_to(person, "You can sign in again", act.as_told)


def make_owner(owner: Person, person: Person) -> None:
    with _acting(owner, person):
        _check_active(person)
        if not person.is_superuser:
            person.is_superuser = True
            person.save(update_fields=["is_superuser"])
            act = owners.log(owner, "made {person} an owner", person)
            write_to(person, "You are now an owner", f"{act.as_told} The owner's pages are under Account.")


def unmake_owner(owner: Person, person: Person) -> None:
    with _acting(owner, person, on_self=True):
        if person.is_superuser:
            if not owners.everyone().exclude(pk=person.pk).exists():
                raise Refused("You are this server’s only owner. Make someone else an owner first.")
            person.is_superuser = False
            person.save(update_fields=["is_superuser"])
            _end_what_they_gave_out(person)
            act = owners.log(owner, "took the role of owner from {person}", person)
            write_to(person, "You are no longer an owner", act.as_told)


def sign_in_link(owner: Person, person: Person) -> str:
    with _acting(owner, person):
        _check_active(person)
        return links.link_from_owner(person, owner)


def remove_second_factor(owner: Person, person: Person) -> None:
    with _acting(owner, person):
        _check_active(person)  # Or they wouldn't be written to.
        second_factor.remove_for(person, owner)
