"""allauth's forms for codes, in our words and under limits that hold across processes."""

from typing import Any

from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.base.forms import AuthenticateForm
from allauth.mfa.totp.forms import ActivateTOTPForm
from django.forms import ValidationError

from accounts.entry_limits import spend_all
from accounts.limits import Limit, Limited

WRONG_CODES = "There have been too many wrong codes."
GUESSES = [Limit("codes", 5, 300, WRONG_CODES), Limit("codes-a-day", 30, 24 * 3600, WRONG_CODES)]
# allauth remembers a used code only in the process that took it.
ONE_USE = Limit("used-code", 1, 120, "")


class Adapter(DefaultMFAAdapter):  # type: ignore[misc]
    error_messages = DefaultMFAAdapter.error_messages | {"incorrect_code": "That wasn’t accepted. Try again."}

    def _get_site_name(self) -> str:
        return "Regnal"

    def generate_authenticator_name(self, user: Any, type: Any) -> str:
        return "My passkey"


class Plain:
    fields: dict[str, Any]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["code"].label = "Code"
        del self.fields["code"].widget.attrs["placeholder"]


class NewAppForm(Plain, ActivateTOTPForm):  # type: ignore[misc]
    pass


class CodeForm(Plain, AuthenticateForm):  # type: ignore[misc]
    def clean_code(self) -> str:
        spend_all(dict.fromkeys(GUESSES, str(self.user.pk)))
        code: str = super().clean_code()
        try:
            ONE_USE.spend((self.user.pk, "".join(filter(str.isalnum, code))))
        except Limited:
            raise ValidationError("That code has been used. Wait for the next one.") from None
        for limit in GUESSES:
            limit.refund(self.user.pk)
        return code
