"""A campaign on a scenario, with pictures, a scene and a library page, and what each of its people may read."""

import hashlib
import lzma

from campaigns import games
from library.models import Page
from scenarios import illustrations
from scenarios.models import StoredScenario
from scenarios.working import Work
from skirmish.rules.shipped import scenario_names, standard
from talk import scenes
from talk.posting import post
from talk.whispers import Aside
from tests.archives.files import short_options
from tests.harness.party import Party, browser_of
from tests.library.shelf import change, write
from tests.pictures.files import uploaded
from tests.scenarios.worlds import png, saved, world
from tests.talk.chat import thread_of


def _address(party, thing):
    return thing.get_absolute_url().removeprefix(party.url)


def tell_story():
    """Gives the party, and rows of a seat, an address in the campaign, the words that it shows, and those it hides."""
    options = short_options(games.hosted("civilized"))
    party = Party("civilized", 2, options=options, scenario=world(sides=2))
    public, private = uploaded(party, "gm", "green"), uploaded(party, "p1", "blue")
    scene = thread_of(party, "p1", "p2", title="The stairs")
    post(scene, party.people["p1"], f"Up we go\n\n{private.markdown}", None)
    post(scene, party.people["p2"], "After you", None, asides=[Aside(["p1"], "I lag behind")])
    scenes.bring_in(scene, party.people["p1"], "gm", with_the_past=True)
    write(party, "gm", "The castle", "A ruin", "*")
    change(party, "gm", page := Page.objects.get(campaign=party.id), text=f"Rebuilt in stone\n\n{public.markdown}")
    talk, library = _address(party, scene), _address(party, page)
    anns = party.campaign.seats.get(key="p1").side
    own, other = sorted(world(sides=2).sides, key=lambda side: side.key != anns)
    return party, [
        ("p1", talk, ["The stairs", "Up we go", "After you", "I lag behind", private.key], []),
        ("gm", talk, ["Up we go", "After you"], ["I lag behind"]),
        ("p2", library, ["The castle", "Rebuilt in stone", public.key], ["A ruin"]),
        ("gm", f"{library}versions/1/", ["A ruin"], []),
        ("p1", "briefing/", ["The old king is", own.secret_briefing], [other.secret_briefing]),
    ]


def picture_digests(party):
    """Of each picture, as Ann is sent it."""
    ann = party.browser("p1")
    answers = {each.key: ann.get(f"{party.url}pictures/{each.key}/") for each in party.campaign.pictures.all()}
    assert {answer.status_code for answer in answers.values()} <= {200}
    return {key: hashlib.sha256(answer.getvalue()).hexdigest() for key, answer in answers.items()}


def downloaded(stored):
    return browser_of(stored.owner).get(f"{stored.get_absolute_url()}share/file/").content


def save_scenarios(person, folder):
    """A hex world with a picture and a skirmish, in an account and as files that are named by their ids."""
    hex_world = saved(person)
    key = illustrations.upload(hex_world, person, png("red")).key
    Work(hex_world, person).change(lambda data: data | {"briefing": f"![Red](picture:{key})"})
    fullest = max(map(standard, scenario_names()), key=lambda scenario: len(scenario.model_dump_json()))
    saved(person, fullest, "regalia-raid")
    folder.mkdir()
    for stored in StoredScenario.objects.filter(owner=person):
        (folder / f"{stored.ruleset}.{stored.pk}.json.xz").write_bytes(lzma.compress(downloaded(stored)))
