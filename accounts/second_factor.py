"""Passkeys and authenticator apps. allauth keeps and checks them, and its code is loaded only when it is needed."""

from allauth.mfa.models import Authenticator
from django.db.models import QuerySet

from accounts import owners
from accounts.letters import write_to
from accounts.models import Person

# By the names of allauth's letters, which it would send only to an address that it has confirmed.
NEWS = {
    "mfa/email/totp_activated": "An authenticator app was added to",
    "mfa/email/totp_deactivated": "The authenticator app was removed from",
    "mfa/email/webauthn_added": "A passkey was added to",
    "mfa/email/webauthn_removed": "A passkey was removed from",
    "mfa/email/recovery_codes_generated": "New recovery codes were made for",
}


def factors_of(person: Person) -> QuerySet[Authenticator]:
    return Authenticator.objects.filter(user=person).exclude(type="recovery_codes").order_by("pk")  # type: ignore[no-any-return]


def is_on(person: Person) -> bool:
    return factors_of(person).exists()


def tell_of_change(person: Person, news: str) -> None:
    text = f"{news} your Regnal account.\n\nIf that wasn't you, tell the server's owner at once."
    write_to(person, "How you sign in has changed", text)


def remove_for(person: Person, owner: Person | None) -> None:
    """For someone who has lost it, and their recovery codes too."""
    if Authenticator.objects.filter(user=person).delete()[0]:
        act = owners.log(owner, "removed the second factor of {person}", person, warns=True)
        text = f"{act.as_told}\n\nYou can add a new one on your Account page. If you didn't ask for this, ask why."
        write_to(person, "Your second factor was removed", text)
