"""A letter that is waiting is never dropped."""

import io
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import Person
from campaigns import jobs
from postal import bounces, health
from postal.models import Letter, Subscription
from tests.harness.party import Party
from tests.postal.post_office import make_due


@pytest.fixture
def stuck(office):
    office.close()
    party = Party("wager", 2)
    office.collect()
    office.open()
    return party


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_restore_sends_the_letters_that_were_waiting_or_still_to_be_written(office, stuck, settings, tmp_path):
    settings.REGNAL_DATA = tmp_path
    stuck.play("p1", "stake")
    for command in ("backup", "restore"):
        call_command(command, str(tmp_path / "backup.gz"), stdout=io.StringIO())
    make_due("send-mail")
    assert sorted(letter.about for letter in office.collect()) == ["receipt", "turn", "turn"]


def test_letters_outlast_a_start_without_the_smtp_setting(office, stuck, settings):
    settings.EMAIL_URL = ""
    make_due("send-mail")
    assert office.collect() == []
    settings.EMAIL_URL = office.url
    make_due("send-mail")
    assert [letter.about for letter in office.collect()] == ["turn", "turn"]


@pytest.mark.parametrize("overtaken", [False, True])
def test_a_letter_that_goes_after_its_printed_deadline_says_that_it_was_held_up(office, stuck, overtaken):
    with time_machine.travel(timezone.now() + timedelta(days=30 if overtaken else 0, minutes=1)):
        turns = [letter for letter in office.collect() if letter.about == "turn"]
    assert ["This letter was held up" in letter.prose for letter in turns] == [overtaken] * 2


def test_the_doctor_names_a_clock_that_waits_for_letters_until_they_have_gone(office, stuck, monkeypatch):
    monkeypatch.setattr("postal.checkup.TICKER_SECONDS", 0)
    office.verdict = lambda letter: "550 5.4.5 Daily user sending quota exceeded."
    with time_machine.travel(timezone.now() + timedelta(days=30)):
        office.collect()
        jobs.sweep("game")
        with pytest.raises(CommandError, match=r"To mend: SMTP, Clock\."):
            call_command("doctor", stdout=(printed := io.StringIO()))
        assert "“The trial” has waited since" in printed.getvalue()
        office.verdict = lambda letter: None
        make_due("send-mail", "advance")
        office.collect()
        stuck.run_jobs()
        call_command("doctor", stdout=(printed := io.StringIO()))
    assert "Clock" not in printed.getvalue()


def test_writing_again_after_a_bounce_promises_a_letter_only_if_one_goes(table):
    ann, gm = table.party.people[table.ann], table.party.browser("gm")
    for turns in (True, False):
        Subscription.objects.filter(person=ann).update(bounced=timezone.now(), turns=turns)
        page = gm.post(f"{table.party.url}letters/mended/", {"person": ann.pk}, follow=True).text
        assert ("on its way" in page, len(table.office.collect())) == (turns, turns)


def test_a_report_finds_its_letter_by_either_spelling_of_the_domain(table):
    Letter.objects.filter(address=table.letter.to).update(address="ann@straße.example")
    assert bounces.returned_letter("", "Ann@xn--strae-oqa.example").person == table.party.people[table.ann]
    assert bounces.returned_letter("", "ann@strasse.example") is None


def test_a_letter_to_an_account_with_no_address_waits_until_it_has_one(office, stuck):
    ann = stuck.people["p1"]
    Person.objects.filter(pk=ann.pk).update(email="")
    make_due("send-mail")
    office.collect()
    assert "Ann has no email address" in health.troubles()[0]
    Person.objects.filter(pk=ann.pk).update(email="ann@new.example")
    make_due("send-mail")
    assert [(letter.to, letter.about) for letter in office.collect()] == [("ann@new.example", "turn")]
