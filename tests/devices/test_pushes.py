import gzip
import io
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone

from accounts.models import Person
from archives.leaving import delete_account
from campaigns import jobs, substitutes
from campaigns.change import locked
from campaigns.draft import CLOCK
from campaigns.models import Job
from devices import hosts, vapid
from devices.delivery import PUSH
from devices.models import Device
from devices.subscribing import MOST_DEVICES
from postal.models import Subscription
from regnal.backups import saving
from relays.origins import read_url
from tabletop.news import grave
from talk import unread
from talk.posting import post
from talk.whispers import Aside
from tests.devices.service import Phone, send_notices
from tests.harness.party import Party, api_of, browser_of, new_person
from tests.talk.chat import say, thread_of

pytestmark = pytest.mark.django_db


def tell(party, text, **details):
    party.edit(lambda game: game.table.tell(text, rule="W2", **details))


def test_a_turn_is_pushed_with_its_headlines_though_there_is_no_mail_and_letters_are_off(service):
    party = Party("wager")
    phone, tablet = Phone(service).add_by(party.api("p1")), Phone(service).switch_on(party.browser("p1"))
    Subscription.of(party.id, party.people["p1"])
    Subscription.objects.update(turns=False)
    tell(party, "Ann's heir dies.", news={"p1": grave("Your heir died")})
    send_notices()
    (push,) = phone.take()
    assert push["title"] == "The trial: your turn"
    assert push["body"].startswith(f"Your heir died.\nTo decide: {party.ask('p1').title}, by ")
    assert push["url"].endswith(f"{party.url}#{party.ask('p1').prompt}")
    assert tablet.take() == [push]
    send_notices()
    assert service.received == []


def test_the_end_is_pushed_and_a_turn_that_was_taken_meanwhile_is_not(service):
    party = Party("wager", 2)
    phone = Phone(service).add_by(party.api("p1"))
    party.play_on()
    send_notices()
    assert [push["title"] for push in phone.take()] == ["The trial: the game is over"]


def test_a_scene_or_a_whisper_buzzes_its_readers_alone_and_shows_none_of_its_words(service):
    party = Party("wager")
    send_notices()
    bob, cleo = (Phone(service).add_by(party.api(seat)) for seat in ("p2", "p3"))
    for write in (
        lambda: say(party, "p1", "Psst", "p2", title="Psst"),
        lambda: post(thread_of(party, "p1"), party.people["p1"], "Hello", None, asides=[Aside(["p2"], "Psst")]),
    ):
        posted = write()
        say(party, "p1", "Chatter at the table")
        send_notices()
        (push,) = bob.take()
        assert (push["title"], "Psst" in str(push), cleo.take()) == ("The trial: there is something new", False, [])
        assert push["url"].endswith(posted.get_absolute_url())
    seen = say(party, "p1", "Read already", "p2")
    unread.mark_read(seen.thread, party.people["p2"], seen.number)
    send_notices()
    assert bob.take() == []


def test_the_longest_news_still_fits(service):
    party = Party("wager")
    with locked(party.id) as draft:
        draft.campaign.name = "🏰" * 80
    phone = Phone(service).add_by(party.api("p1"))
    for number in range(5):
        tell(party, "Woe.", news={"p1": grave(f"{number}" + "🐉\1" * 100)})
    send_notices()
    assert len(phone.take()[0]["body"].splitlines()) == 4


def replace(party, browser):
    with locked(party.id) as draft:
        substitutes.seat_bot(draft, draft.seats[0], CLOCK)


def change_password(party, browser):
    party.people["p1"].set_password("another long password")
    party.people["p1"].save()


def sign_in_as_bob(party, browser):
    browser.force_login(party.people["p2"])


STOPS = {
    "signing out": lambda party, browser: browser.post("/account/logout/"),
    "the switch": lambda party, browser: browser.post("/account/device/", {"off": "1"}),
    "suspension": lambda party, browser: Person.objects.filter(pk=party.people["p1"].pk).update(is_active=False),
    "deletion": lambda party, browser: delete_account(party.people["p1"], erase_words=False),
    "replacement": replace,
    "a new password elsewhere": change_password,
    "another account": sign_in_as_bob,
    "expiry": lambda party, browser: Session.objects.update(expire_date=timezone.now()),
}


@pytest.mark.slow
@pytest.mark.parametrize("way", STOPS)
def test_even_a_push_that_is_waiting_is_stopped_by(service, way):
    party = Party("wager")
    browser = party.browser("p1")
    phone = Phone(service).switch_on(browser)
    service.answers = [(503, {})]
    send_notices()
    assert (len(phone.take()), Job.objects.filter(kind=PUSH).count()) == (1, 1)
    STOPS[way](party, browser)
    send_notices()
    assert (phone.take(), Job.objects.filter(kind=PUSH).count()) == ([], 0)


def test_a_shared_device_gets_only_the_pushes_of_its_latest_account(service):
    party = Party("wager")
    phone = Phone(service).switch_on(party.browser("p1"))
    service.answers = [(503, {})]
    send_notices()
    phone.take()
    phone.switch_on(browser_of(new_person("Zed")), greet="1")
    send_notices()
    assert [push["title"] for push in phone.take()] == ["Notifications are on"]


def test_a_device_from_the_api_goes_with_its_token_or_when_asked(service):
    ann = new_person("Ann")
    api = api_of(ann)
    first, _ = Phone(service).add_by(api).add_by(api), Phone(service).add_by(api)
    left = api.delete("/api/v1/devices", first.subscription, "application/json").json()["devices"]
    assert [device["service"] for device in left] == ["127.0.0.1"]
    for _ in range(MOST_DEVICES):
        Phone(service).add_by(api)
    assert Device.objects.count() == MOST_DEVICES
    ann.tokens.all().delete()
    assert not Device.objects.exists()


@pytest.mark.parametrize(("status", "kept"), [(404, False), (410, False), (403, True), (307, True)])
def test_a_dead_subscription_is_dropped_and_no_redirect_is_followed(service, status, kept):
    party = Party("wager")
    browser = party.browser("p1")
    Phone(service).switch_on(browser)
    service.answers = [(status, {"Location": f"{service.origin}/elsewhere"})]
    send_notices()
    send_notices()
    assert (len(service.received), Device.objects.exists()) == (1, kept)
    assert (f"answered with HTTP {status}" in browser.get("/account/").text) == kept


def test_a_busy_service_is_tried_again_when_it_asks_for_a_day_at_most(service):
    party = Party("wager")
    phone = Phone(service).add_by(party.api("p1"))
    service.answers = [(429, {"Retry-After": "600"}), (500, {})]
    send_notices()
    job = Job.objects.get(kind=PUSH)
    assert job.due > timezone.now() + timedelta(seconds=500)
    job.details["queued"], job.due = (timezone.now() - timedelta(days=1)).isoformat(), timezone.now()
    job.save()
    jobs.sweep("post")
    tokens = {headers["Authorization"] for _, headers, _ in service.received}
    assert (len(phone.take()), len(tokens), Job.objects.filter(kind=PUSH).exists()) == (2, 1, False)


def test_a_host_that_is_no_longer_listed_is_sent_nothing(service, settings):
    party = Party("wager")
    Phone(service).add_by(party.api("p1"))
    settings.REGNAL_PUSH_HOSTS = "none"
    send_notices()
    assert service.received == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"endpoint": "https://push.example.org/1"}, "REGNAL_PUSH_HOSTS"),
        ({"endpoint": "my phone"}, "isn't a web address"),
        ({"endpoint": "{origin}/" + "x" * 2000}, "at most 2,000"),
        ({"endpoint": "{origin}/\0"}, "isn't a web address"),
        ({"auth": "short"}, "16 bytes"),
        ({"auth": "é" * 22}, "16 bytes"),
        ({"p256dh": "B" + "A" * 86}, "curve"),
        ({"p256dh": None}, "p256dh"),
    ],
)
def test_a_bad_subscription_is_refused_by_name(service, change, message):
    sent = Phone(service).subscription
    if "endpoint" in change:
        sent["endpoint"] = change["endpoint"].format(origin=service.origin)
    else:
        sent["keys"] |= change
    answer = api_of(new_person("Ann")).post("/api/v1/devices", sent, "application/json")
    assert (answer.status_code, Device.objects.exists()) == (422, False)
    assert message in answer.json()["detail"]


def test_by_default_only_the_browsers_own_services_are_listed(settings):
    """These addresses are only read."""
    settings.REGNAL_PUSH_HOSTS = ""
    good = "fcm.googleapis.com:443 updates.push.services.mozilla.com web.push.apple.com wns2-db5p.notify.windows.com"
    bad = "fcm.googleapis.com:8443 fcm.googleapis.com.example.org example.org/.push.apple.com notpush.apple.com"
    listed = [host for host in f"{good} {bad}".split() if hosts.is_listed(read_url(f"https://{host}/x"))]
    assert listed == good.split()
    assert not hosts.is_listed(read_url("http://web.push.apple.com/x"))
    settings.REGNAL_PUSH_HOSTS = "*.example.org"
    with pytest.raises(ImproperlyConfigured, match="REGNAL_PUSH_HOSTS"):
        hosts.from_environment()


@pytest.mark.django_db(transaction=True)
def test_the_keys_are_made_once_and_kept_in_backups():
    keys, backup = vapid.make_keys(), io.BytesIO()
    assert vapid.make_keys().private == keys.private
    saving.stream(backup)
    assert keys.private.encode() in gzip.decompress(backup.getvalue())
