"""The ways in that allauth doesn't have. A link acts only on POST, because mail scanners open links."""

from django.contrib import messages
from django.core.mail import send_mail
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from accounts import identities, links, server
from accounts.adapter import is_local_path
from accounts.entry_limits import count_letter, way_in
from accounts.forms import MailedLinkForm, NewAccountForm
from accounts.models import Person
from accounts.sessions import begin_sign_in, sign_in


def _leads_to(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "/")
    return wanted if is_local_path(wanted) else "/"


def dead_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/dead_link.html", status=410)


@way_in
def first_start(request: HttpRequest, token: str) -> HttpResponse:
    link = links.live_link(token)
    if link is None or link.person or server.has_owner():
        return dead_link(request)
    form = NewAccountForm(request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            if not links.use_up(link):
                return dead_link(request)
            owner = form.save(owner=True)
            transaction.set_rollback(owner is None)
        if owner:
            sign_in(request, owner)
            return redirect("/")
    return render(request, "accounts/first_start.html", {"form": form})


@way_in
def sign_up(request: HttpRequest) -> HttpResponse:
    if not server.is_open():
        return render(request, "accounts/invite_only.html", status=403)
    form = NewAccountForm(request.POST or None, identity=identities.pending(request))
    if form.is_valid() and (person := form.save()):
        sign_in(request, person)
        return redirect(_leads_to(request))
    return render(request, "accounts/sign_up.html", {"form": form})


@way_in
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    link = links.live_link(token)
    if link is None or link.person is None or not link.person.is_active:
        return dead_link(request)
    if request.method != "POST":
        return render(request, "accounts/follow_link.html", {"person": link.person})
    if not links.use_up(link):
        return dead_link(request)
    return begin_sign_in(request, link.person, link.leads_to, by_link=True)


def mail_link(request: HttpRequest) -> HttpResponse:
    form = MailedLinkForm(request.POST or None)
    if not (server.sends_mail() and form.is_valid()):
        return render(request, "accounts/mail_link.html", {"form": form})
    email = form.cleaned_data["email"].lower()
    count_letter(request, email)
    if person := Person.objects.filter(email=email, is_active=True).first():
        link = links.sign_in_link(person, leads_to=_leads_to(request))
        send_mail("Sign in to Regnal", render_to_string("accounts/link_letter.txt", {"link": link}), None, [email])
    messages.info(request, f"If {email} has an account here, a link is on its way. It works for half an hour.")
    return redirect(request.get_full_path())
