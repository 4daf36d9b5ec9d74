"""Replies and bounces that a mail provider posts to us. Anymail knows each provider's format and signature."""

import logging
from contextlib import suppress
from email.parser import BytesParser
from email.policy import HTTP
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import resolve
from django.utils.crypto import constant_time_compare
from django.utils.datastructures import MultiValueDict
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from postal import bounces
from postal.hosts import one_line
from postal.reading import MessageRefused
from postal.replies import receive

log = logging.getLogger(__name__)

# Where Mailgun and SendGrid put the message as it came. Anymail would take those bytes for UTF-8.
RAW_FIELDS = ("body-mime", "email")


@csrf_exempt
@require_http_methods(["POST", "HEAD"])
def webhook(request: HttpRequest, route: str) -> HttpResponse:
    # Imported here, so that a server with no provider doesn't carry it.
    from anymail.exceptions import AnymailConfigurationError, AnymailWebhookValidationFailure
    from anymail.utils import get_request_basic_auth

    # Anymail only warns when there is no secret, and then lets anyone in.
    if not (secret := settings.ANYMAIL.get("WEBHOOK_SECRET")):
        raise Http404
    if not constant_time_compare(get_request_basic_auth(request) or "", secret):
        return HttpResponse(status=401, headers={"WWW-Authenticate": 'Basic realm="Regnal mail"'})
    found = resolve(f"/{route}", "anymail.urls")
    if request.method == "HEAD":
        return HttpResponse()
    try:
        view = found.func.view_class()  # type: ignore[attr-defined]
        view.setup(request)
        raw = _read_large_body(request)
        view.run_validators(request)
        events = list(view.parse_events(request))
    except AnymailConfigurationError as error:
        log.error("A mail webhook was refused. %s", error)
        return HttpResponse("The server's settings don't fit this webhook: see its log.", "text/plain", status=503)
    except (AnymailWebhookValidationFailure, ValueError, LookupError, TypeError, AttributeError) as error:
        log.warning("A mail webhook was refused: %s", type(error).__name__)
        return HttpResponse("The signature or the format is wrong.", "text/plain", status=400)
    for event in events:
        _take(event, raw)
    return HttpResponse()


def _read_large_body(request: HttpRequest) -> bytes:
    """Django caps a body and its fields well below a large message. `regnal.body_limit` has bounded this one."""
    body = vars(request)["_body"] = request.read()
    if request.content_type == "application/x-www-form-urlencoded":
        fields = QueryDict(body, encoding="latin-1")
        request.POST = QueryDict(body)
        return next((str(fields[name]).encode("latin-1") for name in RAW_FIELDS if name in fields), b"")
    if request.content_type != "multipart/form-data":
        return b""
    form = BytesParser(policy=HTTP).parsebytes(f"Content-Type: {request.META['CONTENT_TYPE']}\r\n\r\n".encode() + body)
    posted, files, raw = QueryDict(mutable=True), MultiValueDict[str, Any](), b""
    for part in form.iter_parts():
        name, value = str(part.get_param("name", header="content-disposition")), part.get_payload(decode=True)
        value = value if isinstance(value, bytes) else b""
        raw = value if name in RAW_FIELDS else raw
        if filename := part.get_filename():
            files.appendlist(name, SimpleUploadedFile(filename, value, part.get_content_type()))
        else:
            posted.appendlist(name, value.decode(errors="replace"))
    vars(request).update(_post=posted, _files=files)
    return raw


def _take(event: Any, raw: bytes) -> None:
    if event.event_type == "inbound" and (message := event.message) is not None:
        envelope = f"X-Original-To: {one_line(message.envelope_recipient or '')}\r\n".encode()
        # A refusal is for good, and any status but 200 would have the provider send it again.
        with suppress(MessageRefused):
            receive(envelope + (raw or message.as_bytes(policy=message.policy.clone(refold_source="none"))))
    elif event.event_type in ("bounced", "rejected"):
        letter = bounces.returned_letter(event.message_id or "", event.recipient or "")
        if letter:
            bounces.record(letter, event.mta_response or event.description or "")
