"""In the real games, whatever the attacker has sealed in a battle, everyone else is sent the same until it ends."""

import re
from dataclasses import replace

import pytest
from django.db import transaction
from django.utils import timezone

from campaigns.change import locked
from campaigns.draft import CLOCK
from campaigns.notices import notify
from settlements.rules.options import Options
from tests.battles.civilized import march, on_the_march
from tests.battles.scenes import Fight
from tests.campaigns.tabs import Tab, frames_for
from tests.devices.conftest import service  # noqa: F401
from tests.devices.service import Phone, send_notices
from tests.harness.party import Party
from tests.settlements.realm import storm

SEATS = ("p1", "p2", "p3", "public")
ONE_TIME = r'name="_key" value="\w+"|http://[^\s"]+|cid:[^"]+'


def civilized(way):
    party = on_the_march(way, players=3)
    party.add_spectator()
    march(party)
    party.run_jobs()
    return party


def blood_royale(way):
    party = Party("blood-royale", 3, options=Options(battles=way))
    party.add_spectator()
    storm(party)
    return party


class Audience:
    """Each has the battle and its campaign open, a phone and a mailbox."""

    def __init__(self, party, office, service):  # noqa: F811
        self.office, self.fight = office, Fight(party)
        self.fight.people |= party.people
        self.phones = {seat: Phone(service).add_by(party.api(seat)) for seat in SEATS}
        self.watchers = {each: {seat: Tab(each, seat).watcher for seat in SEATS} for each in (party, self.fight)}
        self.seats = {party.people[seat].email: seat for seat in SEATS}

    def sent_after(self, act):
        """All that each is sent after `act`, which is then rolled back. The attacker's pages are drawn first."""
        sent = {seat: {"frames": [], "letters": [], "pictures": []} for seat in SEATS}
        with transaction.atomic():
            act(self.fight)
            for each, watching in self.watchers.items():
                self._call_everyone(each)
                watchers = {seat: replace(watcher) for seat, watcher in watching.items()}
                frames = frames_for(each, list(watchers.values()))
                for seat, watcher in watchers.items():
                    sent[seat]["frames"].append(re.sub(ONE_TIME, "", frames[watcher].html))
            send_notices()
            for letter in self.office.collect():
                if own := sent.get(self.seats.get(letter.to)):
                    own["letters"].append(re.sub(ONE_TIME, "", letter.mail["Subject"] + letter.text + letter.html))
                    parts = letter.mail.walk()
                    own["pictures"] += [part.get_content() for part in parts if part.get_content_maintype() == "image"]
            transaction.set_rollback(True)
        return {seat: sent[seat] | {"pushes": self.phones[seat].take()} for seat in SEATS}

    def _call_everyone(self, campaign):
        """Left alone, an onlooker would be sent too little to tell anything by."""
        with locked(campaign.id) as draft:
            draft.note(CLOCK, "The bells ring.")
            for seat in SEATS:
                for about in ("briefing", "turn"):
                    notify(draft, campaign.people[seat].pk, about)


def sealing(way, stance, place):
    """Online, the plans are then carried out, and the attacker seals the first turn too."""

    def act(fight):
        unit = fight.visit("p1").view.my_units[0].key
        fight.play("p1", "form_up", units=[{"unit": unit, "stance": stance, "to": [place]}])
        if way == "online":
            fight.play("p2", "form_up")
            fight.run_jobs()
            fight.play("p1", "order", orders=[{"who": unit, "do": "go", "to": [place]}])

    return act


@pytest.mark.slow
@pytest.mark.parametrize(("game", "way"), [(civilized, "plans"), (blood_royale, "online")])
def test_no_frame_push_letter_or_picture_tells_of_a_sides_plan(office, service, monkeypatch, game, way):  # noqa: F811
    now = timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)
    monkeypatch.setattr("postal.pictures.as_png", str.encode)  # What it is drawn from shows more, and sooner.
    audience = Audience(game(way), office, service)
    send_notices()
    office.collect()
    for phone in audience.phones.values():
        phone.take()
    one, other = (audience.sent_after(sealing(way, *plan)) for plan in (("bold", "10/18"), ("wary", "30/18")))
    assert one["p1"]["frames"] != other["p1"]["frames"]
    assert one["p1"]["letters"] != other["p1"]["letters"]
    assert one["p3"]["pictures"]
    for seat in SEATS[1:]:
        assert all("The bells ring." in frame for frame in one[seat]["frames"])
        assert one[seat]["pushes"]
        for kind, sent in one[seat].items():
            assert sent == other[seat][kind], (seat, kind)
