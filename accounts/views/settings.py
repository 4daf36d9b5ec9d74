from typing import Any

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from accounts import links, owners
from accounts.entry_limits import try_password
from accounts.forms import DetailsForm, TokenForm
from accounts.models import Server
from accounts.sessions import BY_LINK, signed_in
from accounts.tokens import issue_token, person_with_token

# Carries a new token across the redirect, since the database must never hold one.
NEW_TOKEN = "regnal_new_token"


def account_page(request: HttpRequest, **context: Any) -> HttpResponse:
    person = signed_in(request)
    details = DetailsForm(initial={"name": person.name, "time_zone": person.time_zone})
    shown = {"details": details, "token_form": TokenForm(person), "tokens": person.tokens.order_by("created")}
    token = request.COOKIES.get(NEW_TOKEN)
    if token and person_with_token(token) == person:
        context["new_token"] = token
    context["owner_acts"] = person.owner_acts.select_related("owner").order_by("-pk")[:10]
    response = render(request, "accounts/account.html", shown | context)
    if token:
        response.delete_cookie(NEW_TOKEN, reverse("account"))
    return response


@login_required
def account(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return account_page(request)
    form, person = DetailsForm(request.POST), signed_in(request)
    if not form.is_valid():
        return account_page(request, details=form)
    person.name, person.time_zone = form.cleaned_data["name"], form.cleaned_data["time_zone"]
    person.save(update_fields=["name", "time_zone"])
    messages.success(request, "Saved.")
    return redirect("account")


@login_required
def password(request: HttpRequest) -> HttpResponse:
    """Someone who has just come in by a link may have forgotten the old password, so isn't asked for it."""
    person = signed_in(request)
    by_link = timezone.now().timestamp() - request.session.get(BY_LINK, 0) < links.MAILED_LIFE.total_seconds()
    form_class = SetPasswordForm if by_link or not person.has_usable_password() else PasswordChangeForm
    form = form_class(person, request.POST or None)
    form.fields["new_password1"].help_text = "At least 8 characters."
    form.fields["new_password2"].label, form.fields["new_password2"].help_text = "New password again", ""
    if "old_password" in request.POST:
        try_password(request, person.email, lambda: "old_password" not in form.errors)
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    update_session_auth_hash(request, form.save())
    request.session.pop(BY_LINK, None)
    messages.success(request, "Your password is set.")
    return redirect("account")


@login_required
@require_POST
def new_token(request: HttpRequest) -> HttpResponse:
    form = TokenForm(signed_in(request), request.POST)
    if not form.is_valid():
        return account_page(request, token_form=form)
    token, page = issue_token(signed_in(request), form.cleaned_data["name"]), reverse("account")
    response = redirect(page)
    response.set_cookie(NEW_TOKEN, token, 300, path=page, secure=request.is_secure(), httponly=True, samesite="Strict")
    return response


@login_required
@require_POST
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    signed_in(request).tokens.filter(pk=token_id).delete()
    messages.success(request, "That token no longer works.")
    return redirect("account")


@owners.owner_required
@require_POST
def open_server(request: HttpRequest) -> HttpResponse:
    is_open = request.POST.get("open") == "yes"
    Server.objects.update_or_create(pk=1, defaults={"open": is_open})
    owners.log(signed_in(request), "opened the server to anyone" if is_open else "made the server invite-only")
    return redirect("owner:settings")
