import signal
import subprocess
from datetime import UTC, datetime

import httpx
import pytest
from django.db import connection
from django.test import Client, RequestFactory
from django.test.utils import CaptureQueriesContext
from playwright.sync_api import expect

from accounts import entry_limits, quick_limits
from accounts.limits import Limit, Limited, client_address
from accounts.models import Person, Tally
from accounts.quick_limits import QuickLimit
from campaigns.api import routes
from campaigns.joining import INVITATIONS
from campaigns.views import play
from postal.replies import receive, receiving
from rulings import petitions
from talk import posting
from talk.models import Post
from tests.harness.forms import form_values
from tests.harness.live import look, press
from tests.harness.party import PASSWORD, Party, browser_of, new_person
from tests.harness.programs import eventually, free_port, is_listening, need

HERE, THERE = "192.0.2.1", "192.0.2.2"


@pytest.fixture
def still(time_machine):
    time_machine.move_to(datetime(2027, 1, 4, 12, 0, 15, tzinfo=UTC), tick=False)
    return time_machine


def sign_in(email, password, place=HERE):
    return Client(REMOTE_ADDR=place).post("/account/login/", {"login": email, "password": password})


def assert_limited(response, seconds, words):
    assert (response.status_code, response["Retry-After"]) == (429, str(seconds))
    assert words in response.text


def send_again(client, response, **more):
    return client.post(response.request["PATH_INFO"], form_values(response.text, "again") | more)


def use_up(limit, key):
    for _ in range(limit.most):
        limit.spend(key)


def test_a_limit_ends_on_time_however_often_it_refuses_and_stores_no_key(db, still):
    limit = Limit("trial", 2, 600, "Two.")
    use_up(limit, "ann@example.org")
    still.shift(599)
    with pytest.raises(Limited, match=r"^Two\. Try again in 1 second\.$"):
        limit.spend("ann@example.org")
    still.shift(1)
    limit.spend("bob@example.org")
    (tally,) = Tally.objects.all()
    assert "bob" not in tally.key
    use_up(limit, "ann@example.org")


def test_wrong_passwords_shut_out_only_the_place_they_came_from(db, still):
    ann = new_person("Ann")
    assert [sign_in(ann.email.upper(), "wrong").status_code for _ in range(40)] == [200] * 5 + [429] * 35
    refused = sign_in(ann.email, PASSWORD)
    assert_limited(refused, 300, "too many wrong passwords. Try again in 5 minutes.")
    assert PASSWORD not in refused.text
    assert sign_in(ann.email, PASSWORD, THERE).status_code == 302
    assert sign_in(new_person("Bob").email, PASSWORD).status_code == 302
    still.shift(300)
    assert send_again(Client(REMOTE_ADDR=HERE), refused, password=PASSWORD).status_code == 302


def test_right_passwords_are_not_counted(db, still):
    ann = new_person("Ann")
    assert {sign_in(ann.email, PASSWORD).status_code for _ in range(7)} == {302}


@pytest.mark.parametrize(("email", "place"), [("n{}@example.org", HERE), ("ann@example.org", "192.0.2.{}")])
def test_guesses_spread_over_accounts_or_over_places_are_limited_too(db, still, email, place):
    answers = [sign_in(email.format(number), "wrong", place.format(number)).status_code for number in range(31)]
    assert answers == [200] * 30 + [429]


@pytest.mark.parametrize(
    ("path", "name"), [("/account/password/change/", "old_password"), ("/account/reauthenticate/", "password")]
)
def test_a_borrowed_browser_cannot_guess_the_password_for_ever(db, still, path, name):
    client = browser_of(new_person("Ann"))
    assert [client.post(path, {name: "wrong"}).status_code for _ in range(6)] == [200] * 5 + [429]


@pytest.mark.parametrize("path", ["/account/link/", "/account/password/reset/"])
def test_mailed_links_are_limited_alike_for_known_and_unknown_addresses(office, still, path):
    for email in (new_person("Ann").email, "nobody@example.org"):
        answers = [Client().post(path, {"email": email}) for _ in range(6)]
        assert [each.status_code for each in answers[:5]] == [302] * 5
        assert_limited(answers[5], 900, "Use the latest")
    assert len(office.collect()) == 5
    use_up(entry_limits.LETTERS_FROM_ONE_PLACE, HERE)
    assert_limited(Client(REMOTE_ADDR=HERE).post(path, {"email": "new@example.org"}), 300, "from your network")


def test_changing_ones_address_cannot_flood_another(office, still):
    client = browser_of(new_person("Ann"))
    client.post("/account/email/", {"email": "other@example.org", "action_add": ""})
    for _ in range(5):
        last = client.post("/account/email/", {"email": "other@example.org", "action_send": ""})
    assert (last.status_code, len(office.collect())) == (429, 5)


@pytest.mark.parametrize("dead", ["/join/a/", "/co-gm/a/", "/claim/a/", "/account/link/a/", "/account/start/a/"])
def test_trying_links_is_limited(db, still, dead):
    good = Party("wager").campaign.invitations.first().get_absolute_url()
    client = Client(REMOTE_ADDR=HERE)
    for _ in range(entry_limits.DEAD_LINKS.most - 1):
        entry_limits.DEAD_LINKS.spend(HERE)
    assert client.get(good).status_code == 200
    assert client.get(dead).status_code in (404, 410)
    assert_limited(client.get(good), 60, "links that don")
    assert Client(REMOTE_ADDR=THERE).get(good).status_code == 200


def test_a_newcomer_who_is_limited_keeps_their_form(db, still):
    link = Party("wager").campaign.invitations.get(plays=False).get_absolute_url()
    client = Client(REMOTE_ADDR=HERE)
    use_up(entry_limits.NEW_ACCOUNTS, HERE)
    refused = client.post(link, {"name": "<Zoë>", "email": "z@example.org", "password": PASSWORD, "time_zone": "UTC"})
    assert_limited(refused, 300, "&lt;Zoë&gt;")
    still.shift(300)
    send_again(client, refused, password=PASSWORD)
    assert Person.objects.get(name="<Zoë>").memberships.exists()


def test_making_and_mailing_invitations_is_limited(office, still):
    party = Party("wager")
    gm, codes = party.browser("gm"), set(party.campaign.invitations.values_list("code"))
    use_up(INVITATIONS, party.gm.pk)
    for path in ("manage/new-links/", "manage/invite-substitute/", "gms/invite/"):
        assert_limited(gm.post(party.url + path, {"seat": "p1"}), 3600, "100 campaigns and invitations")
    assert gm.post("/games/wager/against-bots/").status_code == 429
    assert set(party.campaign.invitations.values_list("code")) == codes
    seating = {"mail-name": "Zoe", "mail-email": "z@example.org", "mail-time_zone": "UTC", "mail-seat": "p2"}
    answers = [gm.post(f"{party.url}seat-by-mail/", seating) for _ in range(61)]
    assert_limited(answers[-1], 3600, "60 people by mail")
    assert answers[-2].status_code != 429


def test_talk_and_petitions_past_their_limits_can_be_sent_again(db, still, monkeypatch):
    monkeypatch.setattr(posting, "MOST_POSTS_A_MINUTE", 1)
    monkeypatch.setattr(petitions, "MOST_A_DAY", 1)
    party = Party("wager")
    ann, talk = party.browser("p1"), f"{party.url}talk/"
    ann.post(talk, {"text": "One"})
    ann.post(f"{party.url}rulings/", {"text": "One"})
    still.shift(20)
    refused = ann.post(talk, {"text": 'Two "lines"\nof it'})
    assert_limited(refused, 40, "posts a minute")
    assert party.browser("p2").post(talk, {"text": "Mine"}).status_code == 302
    assert_limited(ann.post(f"{party.url}rulings/", {"text": "Two"}), 86_380, "Try again in 24 hours")
    by_api = party.api("p1").post(f"{party.api_url}/petitions", {"text": "Two"}, "application/json")
    assert_limited(by_api, 86_380, "petitions a day")
    still.shift(40)
    send_again(ann, refused)
    assert Post.objects.latest("number").text == 'Two "lines"\nof it'


def test_a_token_past_its_limit_gets_429_and_another_does_not(db, still, monkeypatch):
    party = Party("wager")
    assert routes.REQUESTS.most >= 6000
    monkeypatch.setattr(routes.REQUESTS, "most", 2)
    api = party.api("p1")
    assert [api.get(party.api_url).status_code for _ in range(2)] == [200, 200]
    assert_limited(api.get(party.api_url), 45, '"detail"')
    assert party.api("p2").get(party.api_url).status_code == 200
    still.shift(45)
    assert api.get(party.api_url).status_code == 200


def test_a_flood_of_replies_is_told_once_and_a_limited_post_is_explained(table, still, monkeypatch):
    monkeypatch.setattr(receiving, "MOST_AN_HOUR", 3)
    monkeypatch.setattr(posting, "MOST_POSTS_A_MINUTE", 1)
    table.answer_to("say: one")
    assert "posts a minute" in table.answer_to("say: two").prose
    table.answer_to("stake odd 1")
    assert "At most 3 of your replies" in table.answer_to("stake odd 2").prose
    receive(table.letter.reply("stake odd 3"))
    assert (table.office.collect(), table.stakes) == ([], {"odd": 1})
    still.shift(3600)
    table.answer_to("stake odd 4")
    assert table.stakes == {"odd": 4}


@pytest.mark.parametrize(
    ("given", "counted"), [("2001:db8::1:2:3:4", "2001:db8::/64"), ("::ffff:192.0.2.1", HERE), (HERE, HERE), ("", "")]
)
def test_an_ipv6_network_counts_as_one_place(given, counted):
    assert client_address(RequestFactory().get("/", REMOTE_ADDR=given)) == counted


def test_behind_a_proxy_the_client_is_counted_and_cannot_name_itself(live):
    use_up(entry_limits.DEAD_LINKS, HERE)
    for forwarded, status in [(HERE, 429), (f"{THERE}, {HERE}", 429), (THERE, 404)]:
        answer = httpx.get(f"{live.url}/join/a/", headers={"X-Forwarded-For": forwarded}, trust_env=False, timeout=60)
        assert answer.status_code == status


def test_counts_are_pooled_through_redis_and_a_frozen_one_holds_up_nothing(db, settings, still, monkeypatch, caplog):
    port = free_port()
    program = need("redis-server", "valkey-server", install="Redis")
    redis = subprocess.Popen(
        [program, "--port", str(port), "--bind", "127.0.0.1", "--save", ""], stdout=subprocess.DEVNULL
    )
    settings.REDIS_URL = f"redis://127.0.0.1:{port}"
    monkeypatch.setattr(quick_limits, "TIMEOUT_SECONDS", 1)
    one, other = (QuickLimit("trial", 5000, "No more.") for _ in range(2))

    def is_refused():
        try:
            other.spend("ann")
        except Limited:
            return True

    try:
        eventually(lambda: is_listening(port), "Redis")
        use_up(one, "ann")
        eventually(is_refused, "the other process to hear", seconds=100)  # It alone would need 250 seconds.
        redis.send_signal(signal.SIGSTOP)
        with CaptureQueriesContext(connection) as queries:
            use_up(one, "bob")
        assert len(queries) == 0
        eventually(lambda: "each process alone" in caplog.text, "the pool to give up")
        with pytest.raises(Limited):
            one.spend("bob")
    finally:
        redis.kill()
        redis.wait()


def test_a_limited_move_keeps_what_was_typed_with_and_without_scripts(browser, monkeypatch):
    party = Party("wager")
    for scripts in (True, False):
        monkeypatch.setattr(play.MOVES, "most", 0)
        page = browser.open(party.people["p1" if scripts else "p2"], party.url, java_script_enabled=scripts)
        odd = page.locator('input[name="on.odd"]')
        odd.fill("4")
        stake = page.locator("form", has=odd).locator("button.primary")
        press(page, stake)
        expect(page.get_by_text("moves and previews a minute. Try again in")).to_be_visible()
        look(page, f"limited-{scripts}")
        monkeypatch.setattr(play.MOVES, "most", 1200)
        press(page, stake if scripts else page.get_by_role("button", name="Send it again"))
        expect(page.get_by_text("Try again in")).to_have_count(0)
    assert [party.ask(seat).order.move["on"] for seat in ("p1", "p2")] == [{"odd": 4}] * 2
