from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.database import DatabaseCommand
from accounts.links import PRINTED_LIFE, sign_in_link
from accounts.models import Person


class Command(DatabaseCommand):
    help = "Print a sign-in link for someone who has lost their password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")

    def handle(self, *args: Any, email: str, **options: Any) -> None:
        person = Person.objects.filter(email=email.strip().lower(), is_active=True).first()
        if person is None:
            raise CommandError(f"No account has the address {email}.")
        self.stdout.write(sign_in_link(person, PRINTED_LIFE))
