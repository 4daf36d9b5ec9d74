from django.core.mail import send_mail

from accounts import server
from accounts.models import Person


def write_to(person: Person, subject: str, text: str) -> None:
    """A few words about their account or the server. A suspended person gets none."""
    if person.email and person.is_active and server.sends_mail():
        send_mail(f"Regnal: {subject}", text, None, [person.email])
