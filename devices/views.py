from functools import cache
from hashlib import sha256

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from accounts.sessions import signed_in
from devices import delivery
from devices.models import Device
from devices.panels import session_of
from devices.subscribing import ADDING, PushKeys, PushSubscription, subscribe
from tabletop.errors import Illegal


@login_required
@require_POST
def this_device(request: HttpRequest) -> HttpResponse:
    """The switch posts here. So does a browser that has it on, now and then, in case its subscription has changed."""
    person, session, sent = signed_in(request), session_of(request), request.POST
    if "off" in sent:
        Device.objects.filter(session=session).delete()
        return HttpResponse(status=204)
    if "greet" in sent:
        ADDING.spend(person.pk)
    keys = PushKeys(p256dh=sent.get("p256dh", ""), auth=sent.get("auth", ""))
    try:
        device = subscribe(person, PushSubscription(endpoint=sent.get("endpoint", ""), keys=keys), session=session)
    except Illegal as refusal:
        return HttpResponse(str(refusal), "text/plain; charset=utf-8", status=422)
    if "greet" in sent:
        delivery.greet(device)
    return HttpResponse(status=204)


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only the addresses below its own, so it can't be among the static files."""
    return HttpResponse(_worker_script(), "text/javascript; charset=utf-8")


@cache
def _worker_script() -> str:
    """It starts with a hash of what it keeps, since a browser installs it again only when its text changes."""
    kept = ["templates/devices/offline.html", "static/devices/offline.js", "static/regnal/regnal.css"]
    digest = sha256(b"".join((settings.ASSETS / path).read_bytes() for path in kept)).hexdigest()
    script = (settings.ASSETS / "static/devices/worker.js").read_text(encoding="utf-8")
    return f"// {digest}\n{script}"


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    """Browsers keep this page, so it is drawn without the request, and is the same for everyone."""
    return HttpResponse(render_to_string("devices/offline.html"))
