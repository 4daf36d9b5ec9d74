"""The migration meets the rows that 1.0.0's own pages for changing an address left behind."""

from importlib import import_module
from io import StringIO

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.core.management import CommandError, call_command
from django.db.migrations.loader import MigrationLoader
from django.test import Client

from accounts.models import Person
from postal.models import Letter
from tests.accounts.people import signed_up, who_signs_in
from tests.harness.party import browser_of, new_person

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module")
def migrate():
    apps = MigrationLoader(None).project_state(("accounts", "0003_repair_addresses")).apps
    return lambda: import_module("accounts.migrations.0003_repair_addresses").repair(apps, None)


def blanked(asked_for, confirmed=False, has_letters=True):
    signed_up("Ann")
    ann = Person.objects.get(name="Ann")
    for address in [ann.email, ""] if has_letters else []:
        Letter.objects.create(person=ann, address=address)
    Person.objects.filter(pk=ann.pk).update(email="")
    return EmailAddress.objects.create(user=ann, email=asked_for, verified=confirmed, primary=confirmed)


def test_a_blanked_account_gets_its_address_back_and_its_link_still_confirms(migrate):
    key = EmailConfirmationHMAC(blanked("new@example.org")).key
    migrate()
    assert (who_signs_in("ann@example.org"), who_signs_in("new@example.org")) == ("Ann", None)
    Client().post(f"/account/confirm-email/{key}/")
    assert (who_signs_in("ann@example.org"), who_signs_in("new@example.org")) == (None, "Ann")


@pytest.mark.parametrize("blank", [True, False])
def test_a_crossed_address_goes_back_to_its_own_account(migrate, blank):
    signed_up("Bob")
    crossed = blanked("bob@example.org", confirmed=True)
    if not blank:
        Person.objects.filter(name="Ann").update(email="ann@example.org")
        EmailAddress.objects.create(user=crossed.user, email="ann@example.org", verified=True)
    migrate()
    assert (who_signs_in("ann@example.org"), who_signs_in("bob@example.org")) == ("Ann", "Bob")
    assert not EmailAddress.objects.filter(email="bob@example.org").exists()


def test_an_address_that_was_confirmed_and_has_come_free_is_taken(migrate):
    blanked("new@example.org", confirmed=True, has_letters=False)
    migrate()
    assert Person.objects.get().email == "new@example.org"


@pytest.mark.parametrize("old_is_taken", [True, False])
def test_with_no_address_to_go_back_to_the_person_can_still_come_in_and_confirm_one(migrate, mail, old_is_taken):
    ann = blanked("new@example.org", has_letters=old_is_taken).user
    if old_is_taken:
        Person.objects.create_user("ann@example.org", "Another Ann")
    migrate()
    assert Person.objects.get(pk=ann.pk).email == ""
    assert (who_signs_in("new@example.org"), who_signs_in("new@example.org", "a wrong guess")) == ("Ann", None)
    assert "Your account has no email address" in browser_of(ann).get("/").text


def test_the_owner_is_told_and_can_give_the_address(migrate):
    signed_up("Bob")
    blanked("bob@example.org", confirmed=True, has_letters=False)
    migrate()
    assert "Ann has no email address" in browser_of(new_person("Owner", is_superuser=True)).get("/server/").text
    for slip, fault in [("ann", "isn't an email address"), ("BOB@example.org", "Another account")]:
        with pytest.raises(CommandError, match=fault):
            call_command("address", slip)
    call_command("address", " Ann@example.org", stdout=StringIO())
    assert who_signs_in("ann@example.org") == "Ann"
    with pytest.raises(CommandError, match="Every account has an address"):
        call_command("address", "other@example.org")
