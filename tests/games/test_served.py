"""Every registered game, played through the server."""

import json
from contextlib import contextmanager
from random import Random

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaigns import journal, record
from campaigns.rulebook import rulebook_of
from tabletop.selfplay import random_move
from tests.campaigns.tabs import Tab, frames_for
from tests.harness import party as harness
from tests.harness.forms import form_values
from tests.harness.party import Party, browser_of, new_person
from tests.harness.secrecy import assert_same_sight, comparable, everything_seen, pages_of

pytestmark = pytest.mark.django_db
MARKUP = "<i>Ann</i>"


def play_by_form(party, seat, suggested):
    """Have the form filled in with the suggestion, and send it as it stands."""
    browser, prompt, verb = party.browser(seat), suggested["prompt"], suggested["verb"]
    page = browser.post(party.url, {"_prompt": prompt, "_verb": verb, "_suggest": "1"})
    assert MARKUP not in page.text
    sent = browser.post(party.url, form_values(page.text, f"{prompt}-{verb}"))
    assert sent.status_code == 302, f"The form of {verb} doesn't carry {suggested['args']}"
    last = journal.open_body(party.campaign, party.campaign.entries.latest("seq").body)
    assert last.move.args == suggested["args"]


def assert_kept_as_stored(campaign):
    """The process that wrote an entry reads its own copy, and any other reads the stored one."""
    for text in campaign.entries.order_by("-seq").values_list("body", flat=True)[:3]:
        assert journal.open_body(campaign, text) == journal.Body.model_validate_json(text)


def rows_of(party):
    """The record without its primary and foreign keys, which a rebuild changes."""

    def rows(model):
        names = [field.name for field in model._meta.concrete_fields if not (field.auto_created or field.is_relation)]
        return sorted(json.dumps(row, sort_keys=True, default=str) for row in model.objects.values(*names))

    return [rows(model) for model in record.record_models(party.campaign.hosted)]


@pytest.mark.slow
def test_a_whole_game_by_the_api_and_by_each_kind_of_form(game, monkeypatch):
    monkeypatch.setattr(harness, "NAMES", [MARKUP, "=Bob"])
    players = max(game.rules.usual_players, 2)
    party = Party(game.key, players, bots=players - 2)
    apis, by_form = {seat: party.api(seat) for seat in party.people}, set()
    party.run_jobs()
    while party.campaign.status == "running":
        assert_kept_as_stored(party.campaign)
        seat = party.campaign.prompts.filter(awaited=True).earliest("pk").seat
        suggested = apis[seat].get(party.api_url).json()["suggested"]
        kind = (party.game.ask(suggested["prompt"]).step, suggested["verb"])
        if kind in by_form:
            assert apis[seat].post(f"{party.api_url}/moves", suggested, "application/json").status_code == 200
        else:
            by_form.add(kind)
            play_by_form(party, seat, suggested)
        party.run_jobs()
    assert party.campaign.status == "finished"
    party.add_spectator()
    for seat in ("p1", "gm", "public"):
        assert [url for url, page in pages_of(party, seat, most=20).items() if MARKUP in page and "<html" in page] == []
    written = rows_of(party)
    record.rebuild(party.campaign)
    assert rows_of(party) == written


@contextmanager
def another_world():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def seen_after(party, prompt, move, reader):
    with another_world():
        watcher = Tab(party, reader).watcher
        party.submit(prompt.seat, prompt.id, move)
        frame = frames_for(party, [watcher])[watcher]
        assert frame.html
        pushed = comparable(party, f"{frame.after} to {frame.revision}\n{frame.html}")
        return everything_seen(party, reader, most=8) | {"What is pushed": pushed}


@pytest.mark.slow
def test_a_rivals_sealed_order_leaves_no_trace_in_what_a_player_or_a_spectator_gets(game):
    party, compared, rng = Party(game.key, 2), set(), Random(1)
    party.add_spectator()

    def compare():
        played = party.game
        for prompt in played.prompts():
            if prompt.window and prompt.seat == "p2" and (ask := played.ask(prompt.id)).step not in compared:
                moves = {move.model_dump_json(): move for move in (random_move(played, ask, rng) for _ in range(8))}
                if len(moves) > 1:
                    compared.add(ask.step)
                    for reader in ("p1", "public"):
                        worlds = [seen_after(party, prompt, move, reader) for move in list(moves.values())[:2]]
                        assert_same_sight(*worlds, reader)
        return party.campaign.seq > 40

    party.play_on(until=compare)
    assert compared


@pytest.mark.slow
def test_nobody_outside_a_campaign_can_open_any_of_its_pages(game):
    party, owner = Party(game.key, 2), browser_of(new_person("Owner", is_superuser=True))
    party.play_on(until=lambda: party.campaign.seq > 8)
    for url in pages_of(party, "gm", most=20):
        assert owner.get(url).status_code == 404, url
        assert owner.post(url).status_code in (404, 405), url
        assert Client().get(url).url.startswith("/account/login/"), url


def test_the_rulebook_is_served_with_an_anchor_for_every_rule(game, client):
    page = client.get(reverse("rulebook", args=[game.key])).text
    assert [rule for rule in rulebook_of(game.rulebook_path).rule_ids if f'id="{rule}"' not in page] == []


def test_a_campaign_can_be_made_from_the_set_up_form_as_it_stands(game):
    gm, url = browser_of(new_person("Gwen")), reverse("new-campaign", args=[game.key])
    lobby = gm.post(url, form_values(gm.get(url).text, "new-campaign"), follow=True)
    assert lobby.context["visit"].setup.options == game.rules.options_model()


def test_one_click_starts_a_game_against_bots(game):
    page = browser_of(new_person("Gwen")).post(reverse("against-bots", args=[game.key]), follow=True)
    assert (page.context["campaign"].status, page.context["visit"].viewer) == ("running", "p1")
