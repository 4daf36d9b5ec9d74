"""Any of the raid's special rules can be left out, and then nothing speaks of it."""

import re
from html import unescape

import pytest

from postal.briefing import briefing
from skirmish.rules import RULES
from skirmish.rules.blank import blank
from skirmish.rules.parts import Prize
from skirmish.rules.shipped import standard
from tabletop.commands.usage import command_help
from tabletop.scenario_files import setup_for
from tabletop.seats import GM
from tabletop.selfplay import Playout
from tests.harness.party import Party

RAID_WORDS = re.compile(
    r"\b(camp|alarm|mist|asleep|sleep\w*|sentr\w+|dynamite|fuse|guns?|muskets?|captives?|cattle|regalia|prize|"
    r"raid|raiders?|village|stockade|dawn|attackers?|defenders?)\b",
    re.IGNORECASE,
)


def open_field():
    scenario = blank()
    scenario.name, scenario.sides[0].name, scenario.sides[1].name = "Open Field", "The Blues", "The Reds"
    return scenario


def raid_words(texts):
    return {text.strip()[:200] for text in texts if RAID_WORDS.search(text.replace(RULES.name, ""))}


def without(part):
    scenario = standard("toll-bell")
    parts, terrain = scenario.parts, {"sentries": {"posts": ()}}.get(part, {})
    scenario.terrain = scenario.terrain.model_copy(update=terrain)
    if part == "prize":
        parts.prize = None
        del scenario.victory.attackers.objectives[0]
    elif not terrain:
        setattr(parts, part, type(getattr(parts, part))())
    return scenario


@pytest.mark.slow
@pytest.mark.parametrize("random", [False, True])
@pytest.mark.parametrize("part", ["mist", "asleep", "sentries", "sticks", "muskets", "cattle", "prize"])
def test_the_toll_bell_is_played_without_each_part(part, random):
    scenario = without(part)
    assert setup_for(RULES, scenario).faults() == []
    rules = {event.rule for event in Playout(RULES, 3, 2, random, scenario=scenario).play().events}
    unseen = {"mist": "R11", "asleep": "R14", "sentries": "R5", "sticks": "R17", "prize": "R22"}
    assert unseen.get(part, "none") not in rules


@pytest.mark.parametrize("part", ["mist", "sticks", "muskets", "prize"])
@pytest.mark.parametrize("random", [False, True])
def test_an_open_field_is_played_with_each_part(part, random):
    scenario = open_field()
    setattr(scenario.parts, part, {"mist": True, "prize": Prize(at=(24, 18))}.get(part, 2))
    scenario.victory.turns = 6
    assert setup_for(RULES, scenario).faults() == []
    rules = {event.rule for event in Playout(RULES, 3, 2, random, scenario=scenario).play().events}
    assert {"mist": "R11", "sticks": "R17", "muskets": "R2"}.get(part, "R1") in rules


def test_an_open_field_has_no_word_of_the_raid_in_its_news_offers_rulings_or_letters():
    said = []

    def watch(game):
        for seat in game.table.seats:
            said.extend(RULES.summary(game.view(seat)))
            for ask in game.asks(seat):
                said.extend(line for offer in ask.offers for line in command_help(offer, True).splitlines())
        said.extend([game.table.phase, *(prompt.title for prompt in game.prompts())])
        offers = filter(None, (ruling.offer(game.view(GM)) for ruling in RULES.rulings))
        said.extend(text for offer in offers for text in (offer.label, offer.help))

    for event in Playout(RULES, 1, 2, scenario=open_field(), watch=watch, checks=False).play().events:
        said += [event.text, *event.working, *(mark.headline or "" for mark in event.news.values())]
    assert raid_words(said) == set()


def test_an_open_field_has_no_word_of_the_raid_on_its_pages(db):
    party, said = Party(RULES.key, 2, scenario=open_field()), []

    def read(*pages):
        for seat in ("p1", "p2"):
            for page in pages:
                html = party.browser(seat).get(party.url + page).text
                said.extend(unescape(text) for text in re.findall(r">([^<]+)<", html))
                said.extend(re.findall(r'(?:title|aria-label|placeholder)="([^"]+)"', html))

    read("", "briefing/")
    party.play_on(until=lambda: party.game.table.state.turn >= 3)
    read("")
    party.play_on()
    read("", "report/", "report/2/")
    assert raid_words(said) == set()


def test_each_seat_of_a_side_is_briefed_in_its_first_letter(db):
    scenario = open_field()
    scenario.sides[0].secret_briefing = "The ford is shallow."
    party = Party(RULES.key, 3, scenario=scenario)
    letters = [repr(briefing(party.visit(seat))) for seat in ("p1", "p2", "p3")]
    assert ["ford is shallow" in letter for letter in letters] == [True, True, False]
    assert "Break 50% of the Reds" in letters[1]
