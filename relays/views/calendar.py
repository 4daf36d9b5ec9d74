"""The address of someone's calendar feed."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.signing import BadSignature
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.sessions import signed_in
from relays.models import Feed, feed_signer, new_code


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    try:
        code = feed_signer().unsign(token)
    except BadSignature:
        raise Http404 from None
    found = get_object_or_404(Feed, code=code, person__is_active=True)
    from relays.deadlines import calendar_of  # icalendar is large, and most servers never need it.

    return HttpResponse(calendar_of(found.person), content_type="text/calendar; charset=utf-8")


@login_required
@require_POST
def change_feed(request: HttpRequest) -> HttpResponse:
    person = signed_in(request)
    if "off" in request.POST:
        Feed.objects.filter(person=person).delete()
        messages.success(request, "Your calendar's address no longer works.")
    else:
        _, first = Feed.objects.update_or_create(person=person, defaults={"code": new_code()})
        messages.success(request, "Your calendar's address is below." if first else "The old address no longer works.")
    return redirect("account")
