"""The owner's page for the public address, SMTP and IMAP, which it proves with a test letter and its reply."""

from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import server
from accounts.models import Person, Server
from accounts.sessions import signed_in
from campaigns.models import Job
from postal import mailbox, outbox
from postal.content import link, words
from postal.hosts import Host
from postal.models import Letter
from postal.setup_forms import AddressForm, HostForm, ReplyForm

TEST = "test"
PARTS: list[tuple[str, str, str, str, Any]] = [
    ("This server", "url", "REGNAL_URL", "site", AddressForm),
    ("Sending letters (SMTP)", "email_url", "EMAIL_URL", "smtp", HostForm),
    ("Replies", "reply_address", "REGNAL_REPLY_ADDRESS", "reply", ReplyForm),
    ("The mailbox for replies (IMAP)", "imap_url", "REGNAL_IMAP_URL", "imap", HostForm),
]


@dataclass(frozen=True)
class Part:
    """It has a `form`, or else is `fixed` by its variable."""

    title: str
    column: str
    variable: str
    fixed: str
    form: Any


def _parts(posted: Any) -> list[Part]:
    stored, parts = server.stored(), []
    for title, column, variable, prefix, form_class in PARTS:
        fixed = getattr(settings, variable)
        shown = str(Host.at(fixed)) if fixed and form_class is HostForm else fixed
        parts.append(
            Part(title, column, variable, shown, None if fixed else form_class(getattr(stored, column), posted, prefix))
        )
    return parts


@never_cache
@login_required
def setup(request: HttpRequest) -> HttpResponse:
    owner = signed_in(request)
    if not owner.is_superuser:
        raise PermissionDenied
    parts = _parts(request.POST if request.method == "POST" else None)
    if request.method == "POST" and all(part.form.is_valid() for part in parts if part.form):
        Server.objects.update_or_create(pk=1, defaults={part.column: part.form.value for part in parts if part.form})
        Job.objects.filter(kind__in=[outbox.SEND, mailbox.POLL]).update(due=timezone.now())
        if "test" in request.POST and server.sends_mail():
            _send_test(owner)
        messages.success(request, "Saved." if server.sends_mail() else "Saved. With no SMTP host, no mail is sent.")
        return redirect("postal:setup")
    imap_url = server.imap_url()
    context = {
        "parts": parts,
        "test": Letter.objects.filter(person=owner, about=TEST).order_by("pk").last(),
        "reply_address": server.reply_address(),
        "mailbox_problem": mailbox.state_of(Host.at(imap_url)).problem if imap_url else "",
    }
    return render(request, "postal/setup.html", context)


def _send_test(owner: Person) -> None:
    Letter.objects.filter(person=owner, about=TEST).delete()
    letter = Letter(person=owner, about=TEST, title="Test: Regnal can send mail")
    ask = "Reply to this letter with any word, to prove that replies come in." * bool(server.reply_address())
    letter.blocks = [words(f"This is the test letter from the set-up page. {ask}"), link("Try the public address", "/")]
    outbox.post(letter)
