import time
from typing import cast

from allauth.account.internal.flows.reauthentication import did_recently_reauthenticate
from allauth.account.utils import perform_login
from django.contrib.auth import login, logout
from django.http import HttpRequest, HttpResponse

from accounts.models import Person

BACKEND = "allauth.account.auth_backends.AuthenticationBackend"
BY_LINK = "signed-in-by-link"
SINCE = "signed-in-since"
LATELY_SECONDS = 900


def sign_in(request: HttpRequest, person: Person) -> None:
    """It asks for no second factor, so it is for a new account. Anyone else comes in by `begin_sign_in`."""
    login(request, person, BACKEND)
    request.session[SINCE] = time.time()


def begin_sign_in(request: HttpRequest, person: Person, leads_to: str, *, by_link: bool = False) -> HttpResponse:
    """Signs them in, or leads to the page that asks for their second factor."""
    if request.user.is_authenticated:
        logout(request)
    response: HttpResponse = perform_login(request, person, "none", leads_to, {BY_LINK: by_link})
    return response


def came_in_lately(request: HttpRequest) -> bool:
    return bool(time.time() - request.session.get(SINCE, 0) < LATELY_SECONDS)


def gave_password_lately(request: HttpRequest) -> bool:
    return bool(did_recently_reauthenticate(request))


def signed_in(request: HttpRequest) -> Person:
    """For a view behind `login_required`."""
    return cast(Person, request.user)
