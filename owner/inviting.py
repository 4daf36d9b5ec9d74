"""Inviting someone to the server, and not to a campaign."""

from django.core.mail import send_mail
from django.core.signing import BadSignature
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts import owners, server
from accounts.entry_limits import LETTERS_TO_ONE_ADDRESS
from accounts.models import Person
from owner.models import INVITATION_LIFE, Invitation, signer
from owner.people import ACTS


def standing() -> QuerySet[Invitation]:
    return Invitation.objects.filter(made__gt=timezone.now() - INVITATION_LIFE).order_by("-pk")


def find(token: str) -> Invitation | None:
    try:
        return standing().select_related("made_by").filter(code=signer().unsign(token)).first()
    except BadSignature:
        return None


@transaction.atomic
def invite(owner: Person, email: str) -> bool:
    """Returns whether it is mailed. Inviting an address again sends the same link."""
    ACTS.spend(owner.pk)
    Invitation.objects.exclude(pk__in=standing()).delete()
    earlier = standing().filter(email=email).first() if email else None
    invitation = earlier or Invitation.objects.create(made_by=owner, email=email)
    owners.log(owner, "made an invitation to the server")
    if not (email and server.sends_mail()):
        return False
    LETTERS_TO_ONE_ADDRESS.spend(email)
    text = (
        f"{owner.name} invites you to their Regnal server, to play tabletop campaigns by web and by post.\n\n"
        f"This link makes your account. It works once, until {invitation.expires:%d %B}:\n\n{invitation.link}"
    )
    send_mail("You are invited to Regnal", text, None, [email])
    return True
