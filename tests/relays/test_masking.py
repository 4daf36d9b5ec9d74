"""Notifications mustn't skip the masking that pages have."""

import re

import pytest

from campaigns import games
from relays.deadlines import calendar_of
from relays.escaping import GAP
from relays.models import Webhook
from relays.reports import turns_of, write_report
from tests.harness.party import Party
from tests.harness.secrecy import comparable
from tests.relays.hooking import connected, proclaim, run_webhooks

pytestmark = pytest.mark.django_db
INCIDENTAL = r"<t:\d+|<!date[^>]*|(UID|DTSTAMP|DTSTART):\S+"


def relayed(party, seat, chat, act, **own):
    """All that goes out for the campaign and for a seat while `act` is done. Then the campaign is set aside."""
    texts = connected(party, chat, chat.discord) + connected(party, chat, chat.slack, seat, **own)
    act(party)
    run_webhooks()
    texts += sorted(chat.take())
    texts.append(calendar_of(party.people[seat]).decode().replace("\r\n ", ""))
    turns, _ = turns_of(party.campaign)
    for markup in ("bbcode", "markdown"):
        url = f"{party.url}journal/report/?turn={turns[0].start}&through={turns[-1].start}&markup={markup}&working=on"
        texts.append(party.browser(seat).get(url).context["report"])
    Webhook.objects.all().delete()
    party.campaign.members.all().delete()
    return [re.sub(INCIDENTAL, "", comparable(party, text)) for text in texts]


def twins_relay(seat, chat, one, other, gm_plays=False, **own):
    party = Party("wager", gm_plays=gm_plays)
    first = relayed(party, seat, chat, one, **own)
    return first, relayed(Party("wager", like=party), seat, chat, other, **own)


@pytest.mark.slow
@pytest.mark.parametrize("gm_plays", [False, True])
def test_a_rivals_secrets_change_nothing_that_is_relayed(chat, gm_plays):
    def secretly(coins):
        def act(party):
            party.play("p2", "give", to="p3", coins=coins)
            party.play("p2", "stake", on={"odd": coins})
            proclaim(party, f"Bob hides {coins}.", to=["p2"])
            proclaim(party, "A public word.")

        return act

    first, second = twins_relay("p1", chat, secretly(1), secretly(5), gm_plays, private="on")
    assert first == second
    assert sum("A public word." in text for text in first) == 3


def bob_and_cleo_stake(bob, cleo):
    """One of them wins, and is then asked in secret for a tip."""

    def act(party):
        party.play("p1", "stake")
        party.play("p2", "stake", on={bob: 1})
        party.play("p3", "stake", on={cleo: 1})
        party.run_jobs()

    return act


def test_who_is_awaited_in_secret_is_not_relayed(chat):
    acts = bob_and_cleo_stake("odd", "even"), bob_and_cleo_stake("even", "odd")
    first, second = twins_relay("p1", chat, *acts, private="on")
    assert first == second
    assert "BEGIN:VEVENT" not in "".join(first)


@pytest.mark.slow
@pytest.mark.parametrize(("own", "in_channel"), [({}, 0), ({"private": "on"}, 1)])
def test_a_players_own_secret_turn_goes_only_to_their_calendar_and_a_channel_of_their_own(chat, own, in_channel):
    acts = bob_and_cleo_stake("odd", "even"), bob_and_cleo_stake("even", "odd")
    both = "".join(text for texts in twins_relay("p2", chat, *acts, **own) for text in texts)
    assert both.count("• Tip the dealer") == in_channel
    assert both.count("SUMMARY:Due: Tip the dealer") == 1


def bare(text):
    return "".join(re.sub(f"[\\\\{GAP}•│]", "", text).split())


@pytest.mark.slow
@pytest.mark.parametrize("hosted", games.all_games(), ids=lambda hosted: hosted.key)
def test_in_every_game_the_channel_and_the_gms_report_hold_what_a_spectator_sees(chat, hosted, monkeypatch):
    monkeypatch.setattr("relays.webhooks.messages.MOST_MESSAGES_AT_ONCE", 1000)
    party = Party(hosted.key, max(2, hosted.rules.players[0]))
    party.add_spectator()
    connected(party, chat, chat.discord)
    start = party.campaign.seq
    party.play_on(until=lambda: party.campaign.seq > start + 10)
    run_webhooks()

    def seen(after):
        return [event for passage in party.visit("public").journal(after, most=1000)[0] for event in passage.events]

    posted = [line for text in chat.take() for line in text.split("\n") if not line.startswith("**")]
    assert bare("".join(posted)) == bare("".join(event.text for event in seen(start))) != ""
    turns, _ = turns_of(party.campaign)
    assert [event for turn in turns for event in turn.events] == seen(0)
    page = party.browser("gm").get(
        f"{party.url}journal/report/?turn={turns[0].start}&through={turns[-1].start}&working=on"
    )
    assert page.context["report"] == write_report("The trial", turns, "bbcode", working=True)
