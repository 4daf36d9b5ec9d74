"""How someone signs in: the providers that they use, and their second factor."""

import ipaddress
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.module_loading import import_string
from django.views.decorators.http import require_GET, require_POST

from accounts import identities, second_factor
from accounts.adapter import is_local_path
from accounts.limits import Limit, client_address
from accounts.sessions import came_in_lately, gave_password_lately, signed_in

View = Callable[..., HttpResponse]
CHANGES = Limit("sign-in-changes", 30, 3600, "You can change how you sign in at most 30 times an hour.")
TRIPS = Limit("provider-trips", 60, 300, "Too many sign-ins have been begun from your network.")


def proof_required(view: View) -> View:
    """A browser that was left signed in mustn't be enough to add a way in, or to take a second factor away."""

    @wraps(view)
    def guarded(request: HttpRequest, **arguments: Any) -> HttpResponse:
        person = signed_in(request)
        if not came_in_lately(request):
            page = request.path if request.method == "GET" else reverse("mfa_index")
            if second_factor.is_on(person) or not person.has_usable_password():
                return render(request, "accounts/sign_in_again.html", {"page": page})
            if not gave_password_lately(request):
                return redirect_to_login(page, reverse("account_reauthenticate"))
        if request.method == "POST":
            CHANGES.spend(person.pk)
        return view(request, **arguments)

    return login_required(guarded)


def allauth_view(name: str) -> View:
    """One of allauth's pages for second factors, which is imported at its first use."""

    def view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        response: HttpResponse = import_string(f"allauth.mfa.{name}")(request, **arguments)
        return response

    return view


def _takes_passkeys(request: HttpRequest) -> bool:
    """Browsers make one only for a name, and only over HTTPS or on their own machine."""
    host = split_domain_port(request.get_host())[0]
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return request.is_secure() or host == "localhost"
    return False


@login_required
def overview(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    factors, tied = list(second_factor.factors_of(person)), list(identities.of(person))
    context = {
        "passkeys": [each for each in factors if each.type == "webauthn"],
        "has_app": any(each.type == "totp" for each in factors),
        "takes_passkeys": _takes_passkeys(request),
        "providers": [
            (app, [each for each in tied if each.provider == app.provider_id]) for app in identities.providers()
        ],
    }
    return render(request, "accounts/signing_in.html", context)


def _leave_for(request: HttpRequest, key: str, *, connects: bool) -> HttpResponse:
    app = get_object_or_404(identities.providers(), provider_id=key)
    TRIPS.spend(client_address(request))
    from accounts import oauth

    wanted = request.POST.get("next", "/")
    return oauth.leave(request, app, wanted if is_local_path(wanted) else "/", signed_in(request) if connects else None)


@require_POST
def sign_in_with(request: HttpRequest, key: str) -> HttpResponse:
    return _leave_for(request, key, connects=False)


@require_POST
@proof_required
def connect(request: HttpRequest, key: str) -> HttpResponse:
    return _leave_for(request, key, connects=True)


@require_GET
def come_back(request: HttpRequest, key: str) -> HttpResponse:
    app = get_object_or_404(identities.providers(), provider_id=key)
    from accounts import oauth

    return oauth.come_back(request, app)


@require_POST
@proof_required
def disconnect(request: HttpRequest, key: str) -> HttpResponse:
    person, app = signed_in(request), get_object_or_404(identities.providers(), provider_id=key)
    if identities.is_only_way_in(person, key):
        messages.error(request, f"{app.name} is your only way in. Set a password first.")
    elif identities.of(person).filter(provider=key).delete()[0]:
        second_factor.tell_of_change(person, f"A {app.name} account was disconnected from")
        messages.success(request, f"{app.name} no longer signs you in.")
    return redirect("mfa_index")
