"""Who may do an owner's work, and the log of it."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from accounts.models import OwnerAct, Person
from accounts.sessions import signed_in


def owner_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        if not signed_in(request).is_superuser:
            raise PermissionDenied
        return view(request, **arguments)

    return login_required(guarded)


def everyone() -> QuerySet[Person]:
    return Person.objects.filter(is_superuser=True, is_active=True).order_by("pk")


def log(owner: Person | None, did: str, person: Person | None = None, *, warns: bool = False) -> OwnerAct:
    """`did` follows the owner's name, and has `{person}` for the other's. With no owner, it was done at the shell."""
    return OwnerAct.objects.create(owner=owner, at_the_shell=owner is None, did=did, person=person, warns=warns)
