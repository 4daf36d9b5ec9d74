import io
import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from campaigns import jobs
from campaigns.models import Job
from relays.escaping import GAP
from relays.models import Webhook
from relays.webhooks.delivery import MOST_FAILURES
from relays.webhooks.services import SERVICES
from tests.harness.party import Party
from tests.relays.hooking import connect, connected, proclaim, run_webhooks
from tests.talk.chat import replace, say

ANNS_ID = "123456789012345678"
PINGS = f"@everyone @here @channel <@{ANNS_ID}> <@&42> <!channel> <!subteam^S1> <@U012AB3CD> [x](https://example.org)"


@pytest.fixture
def party(db):
    return Party("wager")


def stake_all(party):
    for seat in ("p1", "p2", "p3"):
        party.play(seat, "stake")
    party.run_jobs()


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_a_restore_posts_what_was_waiting(chat, settings, tmp_path):
    settings.REGNAL_DATA, party = tmp_path, Party("wager")
    connected(party, chat, chat.discord)
    proclaim(party, "Hear ye")
    for command in ("backup", "restore"):
        call_command(command, str(tmp_path / "backup.gz"), stdout=io.StringIO())
    run_webhooks()
    assert "".join(chat.take()).count("Hear ye") == 1


def test_public_events_are_posted_in_order_and_nothing_else_is(party, chat):
    assert connected(party, chat, chat.discord) == ["Regnal will post the public events of **The trial** here."]
    party.play("p1", "give", to="p2", coins=1)
    say(party, "p1", "A word\n/roll d6", "p2")
    say(party, "p1", "Hello, all")
    assert not Job.objects.filter(kind="webhook").exists()
    stake_all(party)
    proclaim(party, "Hear ye\n• Ann wins")
    run_webhooks()
    assert chat.received[0][0] == "/api/webhooks/123/s3cret?wait=true"
    assert re.fullmatch(
        r"\*\*The trial · Round 1\*\*\n• The die shows \d\.\n• The dealer takes 0 in tips\.\n"
        r"\*\*The trial · Round 2\*\*\n• Hear ye\n│ • Ann wins",
        "".join(chat.take()),
    )


def test_nothing_goes_for_a_change_that_was_rolled_back(party, chat):
    connected(party, chat, chat.slack)
    with transaction.atomic():
        proclaim(party, "Never")
        transaction.set_rollback(True)
    run_webhooks()
    assert chat.take() == []


def test_a_sealed_order_asks_nothing_about_webhooks(party, chat):
    connected(party, chat, chat.slack)
    with CaptureQueriesContext(connection) as queries:
        party.play("p1", "stake")
    assert not [query for query in queries if "relays_" in query["sql"]]


def test_a_player_is_pinged_once_for_each_turn_that_is_still_owed(party, chat):
    greeting, turn = connected(party, chat, chat.discord, "p1", mention=ANNS_ID)
    stamp = int(party.visit("p1").deadline.timestamp())
    assert greeting.endswith("when it is Ann’s turn in **The trial**.")
    assert turn.split("\n") == [
        f"<@{ANNS_ID}> Your turn in **The trial**, Ann.",
        f"• Stakes, by <t:{stamp}:f> (<t:{stamp}:R>)",
        f"http://127.0.0.1:8000{party.url}",
    ]
    stake_all(party)
    assert Job.objects.get(kind="webhook").due > timezone.now()
    run_webhooks()
    assert [payload["allowed_mentions"] for _, payload in chat.received] == [{"parse": [], "users": [ANNS_ID]}]


def test_a_turn_that_was_taken_during_a_retry_is_not_announced(party, chat):
    connected(party, chat, chat.slack, "p1")
    stake_all(party)
    chat.answers = [(503, {})]
    run_webhooks(most=1)
    assert len(chat.take()) == 1
    party.play("p1", "stake")
    run_webhooks()
    assert chat.take() == []


def test_a_replaced_player_hears_no_more(party, chat):
    connected(party, chat, chat.slack, "p1")
    replace(party, "p1")
    stake_all(party)
    run_webhooks()
    assert chat.take() == []


@pytest.mark.parametrize("service", ["discord", "slack"])
def test_players_words_ping_nobody(party, chat, service):
    connected(party, chat, getattr(chat, service))
    party.people["p1"].name = "@everyone <!here>"
    party.people["p1"].save()
    type(party.campaign).objects.update(name="@here <!channel>")
    connect(party, getattr(chat, service), "p1")
    proclaim(party, PINGS)
    run_webhooks()
    for _, payload in chat.received:
        if service == "discord":
            assert payload["allowed_mentions"] == {"parse": [], "users": []}
        else:
            assert payload["link_names"] is False
    texts = chat.take()
    assert len(texts) == 3
    for text in texts:
        assert not re.search(f"@(?!{GAP})", text)
        assert not re.search(r"(?<!\\)<(?!t:\d|!date\^\d)", text)


@pytest.mark.parametrize(("name", "longest"), [("discord", 2000), ("slack", 4000)])
@given(st.lists(st.tuples(st.sampled_from(["a", "&", "*", "😀", "@", "word "]), st.integers(1, 5000)), max_size=4))
def test_long_text_is_split_within_the_limit_and_none_is_lost(name, longest, runs):
    service, line = SERVICES[name], "".join(piece * count for piece, count in runs)
    messages = service.messages(service.escaped_lines(line))
    assert all(len(message.encode("utf-16-le")) <= 2 * longest for message in messages)
    assert "".join("".join(messages).split()) == "".join(service.escape(line).split())


def test_a_flood_of_events_ends_in_a_link_to_the_journal(party, chat):
    connected(party, chat, chat.discord)
    proclaim(party, *(f"Event {number} " + "long " * 300 for number in range(9)))
    run_webhooks()
    *told, last = chat.take()
    assert re.findall(r"Event (\d)", "".join(told)) == ["0", "1", "2", "3"]
    assert last.endswith(party.url + "journal/")


@pytest.mark.parametrize(("status", "wait"), [(429, 90), (500, 5), (None, 5)])
def test_a_busy_or_broken_host_is_left_alone_for_a_while_and_misses_nothing(party, chat, status, wait):
    connected(party, chat, chat.discord)
    chat.answers = [(status, {"Retry-After": "90.5"} if status == 429 else {})]
    proclaim(party, "First")
    before = timezone.now()
    run_webhooks(most=1)
    assert Webhook.objects.get().not_before >= before + timedelta(seconds=wait)
    assert "The next try is" in party.browser("gm").get(party.url + "manage/").text
    Webhook.objects.update(not_before=before + timedelta(days=1))
    proclaim(party, "Second")
    jobs.sweep("post")
    assert len(chat.take()) == 1
    run_webhooks()
    assert chat.take() == ["**The trial · Round 1**\n• First\n• Second"]
    assert Webhook.objects.get().fault == ""


def test_one_refused_message_does_not_hold_up_the_next(party, chat):
    connected(party, chat, chat.discord)
    chat.answers = [(400, {})]
    for text in ("Filtered", "Fine"):
        proclaim(party, text)
        run_webhooks()
    assert [text.partition("• ")[2] for text in chat.take()] == ["Filtered", "Fine"]


@pytest.mark.slow
@pytest.mark.parametrize("answers", [[404], [503] * MOST_FAILURES])
def test_a_dead_webhook_stops_says_why_and_can_be_started_again(party, chat, answers):
    connected(party, chat, chat.slack)
    chat.answers = [(status, {}) for status in answers]
    for text in ("First", "Second"):
        proclaim(party, text)
        run_webhooks()
    assert len(chat.take()) == len(answers)
    gm = party.browser("gm")
    page = gm.get(party.url + "manage/").text
    assert "It has stopped" in page
    assert f"HTTP {answers[0]}" in page
    assert "s3cret" not in page
    gm.post(party.url + "webhooks/public/", {"action": "test"})
    run_webhooks()
    assert chat.take()[1].endswith("• First\n• Second")
    gm.post(party.url + "webhooks/public/", {"action": "remove"})
    proclaim(party, "Third")
    run_webhooks()
    assert chat.take() == []


@pytest.mark.parametrize("status", [301, 302, 307, 308])
def test_no_redirect_is_followed(party, chat, unlisted_chat, status):
    chat.answers = [(status, {"Location": unlisted_chat.slack})]
    connected(party, chat, chat.slack)
    assert unlisted_chat.received == []
    assert "no redirects" in Webhook.objects.get(stopped=True).fault


def test_only_the_gm_sets_the_campaigns_webhook_and_a_spectator_has_none(party, chat):
    party.add_spectator()
    sent = {"action": "connect", "url": chat.slack}
    assert party.browser("p1").post(party.url + "webhooks/public/", sent).status_code == 403
    assert connect(party, chat.slack, "public").status_code == 403
    assert "17 to 20 digits" in connect(party, chat.discord, "p1", mention="everyone").text
    assert not Webhook.objects.exists()
    connected(party, chat, chat.slack)
    assert "public events posted to Slack" in party.browser("p1").get(party.url + "preferences/").text
