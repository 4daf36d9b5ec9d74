"""The owner's page for the public address, SMTP and IMAP, which it proves with a test letter and its reply."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache

from accounts import owners, server
from accounts.models import Server
from accounts.sessions import signed_in
from campaigns.models import Job
from postal import health, mailbox, outbox, proof
from postal.hosts import Host
from postal.setup_forms import AddressForm, HostForm, ReplyForm, SettingForm


@dataclass(frozen=True)
class Part:
    title: str
    column: str
    variable: str
    form: SettingForm

    @property
    def fixed(self) -> str:
        """What its variable says, if that is set. Its form is then neither shown nor saved."""
        fixed: str = getattr(settings, self.variable)
        return str(Host.at(fixed)) if fixed and isinstance(self.form, HostForm) else fixed


def _parts(posted: QueryDict | None) -> list[Part]:
    stored = server.stored()
    site = AddressForm(posted, initial={"url": stored.url})
    reply = ReplyForm(posted, initial={"address": stored.reply_address})
    address = settings.REGNAL_REPLY_ADDRESS or (reply.value if reply.is_valid() else "")
    smtp = HostForm(posted, "smtp", stored.email_url, address)
    imap = HostForm(posted, "imap", stored.imap_url, address, twin=None if settings.EMAIL_URL else smtp)
    return [
        Part("Where players find this server", "url", "REGNAL_URL", site),
        Part("A mailbox for the games", "reply_address", "REGNAL_REPLY_ADDRESS", reply),
        Part("Sending its letters (SMTP)", "email_url", "EMAIL_URL", smtp),
        Part("Reading its replies (IMAP)", "imap_url", "REGNAL_IMAP_URL", imap),
    ]


@never_cache
@login_required
def setup(request: HttpRequest) -> HttpResponse:
    owner = signed_in(request)
    if not owner.is_superuser:
        raise PermissionDenied
    parts = _parts(request.POST if request.method == "POST" else None)
    chosen = {part.column: part.form for part in parts if not part.fixed}
    if request.method == "POST" and all(form.is_valid() for form in chosen.values()):
        Server.objects.update_or_create(pk=1, defaults={column: form.value for column, form in chosen.items()})
        owners.log(owner, "saved the settings for the address and mail")
        Job.objects.filter(kind=outbox.SEND).update(due=timezone.now())
        if server.imap_url():
            mailbox.poll_now()
        proof.follow_new_settings()
        if "test" in request.POST and server.sends_mail():
            proof.send_test(owner)
        messages.success(request, "Saved." if server.sends_mail() else "Saved. With no SMTP host, no mail is sent.")
        return redirect("postal:setup")
    troubles = health.troubles()
    test = proof.latest(owner)
    context = {
        "parts": parts,
        "refused": request.method == "POST",
        "test": None if test and proof.is_outdated(test) else test,
        "reply_address": server.reply_address(),
        "fetched": health.replies_are_fetched(),
        "troubles": troubles,
    }
    return render(request, "postal/setup.html", context)
