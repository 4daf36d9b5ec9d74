"""Fills an empty server with a little of everything, for `freeze`. Each running game is a few moves from its end."""

import json
from datetime import timedelta
from pathlib import Path
from random import Random

from django.db import transaction
from django.utils import timezone

from accounts.tokens import issue_token
from campaigns import games, jobs, lobby
from campaigns.clock import pulse
from campaigns.models import Holiday, Job, Member
from history.rewind import rewind
from houserules import sets
from houserules.models import OwnTable
from relays.models import Feed
from rulings.petitions import petition
from tabletop.setup import Setup
from tests.archives.files import short_options
from tests.battles.civilized import march, on_the_march
from tests.battles.scenes import Fight
from tests.frozen.story import picture_digests, save_scenarios, tell_story
from tests.games.test_overruled import edits, rules, undoes
from tests.harness.party import Party, api_of, new_person
from tests.talk.chat import say

MOVES_LEFT = 8
TRIES = 20


def _use_every_power(party):
    party.play_on(until=lambda: party.campaign.seq > 5)
    rewind(party.id, party.gm, party.campaign.seq - 1, "Once more.")
    for deed in (rules, edits, undoes):
        assert any(deed(party, Random(seed)) for seed in range(TRIES)), deed
    say(party, "p1", "Well met, **all**. /roll 2d6")
    say(party, "p2", "A word in private, Émile’s friend.", "p1")
    petition(party.id, party.people["p1"], "My uncle’s legacy was forgotten.")
    rows = [{"low": 1, "high": 6, "label": "Rain", "description": ""}]
    OwnTable.objects.create(campaign_id=party.id, name="Weather", dice="1d6", rows=json.dumps(rows))
    sets.save_set(party.gm, sets.house_rules_of(party.campaign, "Ours"))
    member, soon = Member.objects.get(person=party.people["p2"]), timezone.now() + timedelta(days=30)
    Holiday.objects.create(member=member, starts=soon, ends=soon + timedelta(days=7), days=7)
    Feed.objects.create(person=party.people["p1"])


def _play_nearly_to_the_end(party):
    with transaction.atomic():
        party.play_on()
        length = party.campaign.seq
        transaction.set_rollback(True)
    party.play_on(until=lambda: party.campaign.seq >= length - MOVES_LEFT)
    assert party.campaign.status == "running"


def _at_war(way):
    """In the last season, so that no other battle follows."""
    march(party := on_the_march(way, "autumn", years=1))
    party.run_jobs()
    return party, Fight(party)


def _battles():
    """One that is over and one in mid-fight, each before its campaign, which waits for it."""
    (won, fought), (waiting, fighting) = _at_war("plans"), _at_war("online")
    fought.play_on()
    won.play_on()
    _play_nearly_to_the_end(fighting)
    return [
        (fought, {"parent": str(won.id)}),
        (won, {"staged": True}),
        (fighting, {"parent": str(waiting.id)}),
        (waiting, {"staged": True, "export": "battle.zip"}),
    ]


def _described(party):
    """What each person was shown, and how they get in."""
    people = {}
    for seat, person in party.people.items():
        api = api_of(person)
        view, journal = api.get(party.api_url).json()["view"], api.get(f"{party.api_url}/journal?after=0").json()
        seen = {"view": view, "journal": journal["entries"]}
        people[seat] = {"email": person.email, "token": issue_token(person, "Frozen"), **seen}
    campaign = party.campaign
    return {"id": str(party.id), "ruleset": campaign.ruleset, "status": campaign.status, "people": people}


def stock(report):
    pulse.beat("web", "jobs")
    owner = new_person("Olive", is_superuser=True)
    lobby.create_campaign(owner, Setup.new(games.hosted("throne-war").rules), "Not begun", ["Kept for Kit"])
    parties = {game.key: Party(game.key, 3, bots=1, options=short_options(game)) for game in games.all_games()}
    _use_every_power(parties["fandonia"])
    story, pages = tell_story()
    save_scenarios(owner, Path(report).with_name("scenarios"))
    for party in [*parties.values(), story]:
        _play_nearly_to_the_end(party)
    (finished := Party("throne-war", 2)).play_on()
    kept = [(party, {"export": "export.zip"} if key == "fandonia" else {}) for key, party in parties.items()]
    kept += [(story, {"export": "story.zip", "pages": pages, "pictures": picture_digests(story)}), *_battles()]
    Job.objects.filter(kind="notice").update(due=timezone.now())
    jobs.sweep("post")
    Path(report).write_text(json.dumps([_described(party) | more for party, more in [*kept, (finished, {})]]))
