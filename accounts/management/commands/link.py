from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts import second_factor
from accounts.database import DatabaseCommand
from accounts.links import link_from_owner
from accounts.models import Person


class Command(DatabaseCommand):
    help = "Print a sign-in link for someone who has lost their password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--drop-second-factor", action="store_true", help="for someone who has lost that too")

    def handle(self, *args: Any, email: str, drop_second_factor: bool, **options: Any) -> None:
        person = Person.objects.filter(email=email.strip().lower(), is_active=True).first()
        if person is None:
            raise CommandError(f"No account has the address {email}.")
        if drop_second_factor:
            second_factor.remove_for(person, None)
        self.stdout.write(link_from_owner(person, None))
