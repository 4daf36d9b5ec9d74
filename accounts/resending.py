"""A form that couldn't be taken just now comes back, ready to be sent again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin

from accounts.limits import Limited

PASSWORDS = {
    "password": "Password",
    "old_password": "Old password",
    "new_password1": "New password",
    "new_password2": "New password again",
    "secret": "Client secret",
}


def form_sent(request: HttpRequest) -> dict[str, object]:
    """What `components/send_again.html` needs."""
    # Only a form from one of our own pages, or another site could have its own made into one of ours.
    if not getattr(request, "csrf_processing_done", False):
        return {}
    fields = [(name, text) for name, texts in request.POST.lists() for text in texts if name != "csrfmiddlewaretoken"]
    sent = [(name, text) for name, text in fields if name not in PASSWORDS]
    return {
        "sent": sent,
        "typed": [text for name, text in sent if text and name[:1] != "_" and name != "next"],
        "passwords": [(name, PASSWORDS[name]) for name, text in fields if name in PASSWORDS and text],
    }


class AnswerLimited(MiddlewareMixin):
    """Answers 429. htmx gets the words alone, and keeps its page."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Limited):
            return None
        if "HX-Request" in request.headers:
            response = HttpResponse(str(error), "text/plain; charset=utf-8", status=429)
        else:
            response = render(request, "429.html", {"reason": str(error), **form_sent(request)}, status=429)
        response["Retry-After"] = error.seconds
        return response
