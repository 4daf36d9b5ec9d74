import time
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.utils.http import url_has_allowed_host_and_scheme

from accounts import addresses, second_factor, server
from accounts.entry_limits import try_password
from accounts.sessions import BACKEND, BY_LINK, sign_in


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    """allauth builds links and trusts redirects by the Host header. These go by the public address instead."""

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return False

    def authenticate(self, request: HttpRequest, **credentials: Any) -> Any:
        email, password = credentials.get("email", ""), credentials.get("password", "")
        person: Any = try_password(request, email, partial(addresses.person_with_password, email, password))
        if person:
            person.backend = BACKEND
        return person

    def login(self, request: HttpRequest, user: Any) -> None:
        sign_in(request, user)

    def post_login(self, request: HttpRequest, user: Any, **details: Any) -> Any:
        if (details["signal_kwargs"] or {}).get(BY_LINK):
            request.session[BY_LINK] = time.time()
        return super().post_login(request, user, **details)

    def send_notification_mail(self, template_prefix: str, user: Any, *args: Any, **kwargs: Any) -> None:
        if template_prefix in second_factor.NEWS:
            second_factor.tell_of_change(user, second_factor.NEWS[template_prefix])

    def is_safe_url(self, url: str) -> bool:
        return is_local_path(url)

    def get_reset_password_from_key_url(self, key: str) -> str:
        return server.absolute(urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return server.absolute(urlsplit(super().get_email_confirmation_url(request, emailconfirmation)).path)


def is_local_path(url: str) -> bool:
    return url.startswith("/") and url.isprintable() and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
