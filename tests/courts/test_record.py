import pytest

from campaigns.models import Member
from courts.models import Fortune, Noble, Tenure
from courts.rules.options import Options
from courts.rules.results import befall
from courts.rules.state import Standing, StandingBribe
from courts.rules.view import look
from tabletop.drawing.raster import png
from tests.harness.party import Party
from tests.harness.secrecy import assert_same_sight, everything_seen

pytestmark = pytest.mark.django_db


def at_first_plans(party):
    party.play_on(lambda: party.game.table.state.court.stage == "plans")
    return party


def test_the_record_agrees_with_the_game_when_it_ends():
    party = Party("fandonia", 4, bots=3, options=Options(turns=5))
    party.play_on()
    table = party.game.table
    court = table.state.court
    living = Noble.objects.filter(departed=None)
    assert {each.key: (each.name, each.house or None, each.status) for each in living} == {
        key: (court.name(person), person.house, person.status) for key, person in court.people.items()
    }
    held = {tenure.office.key: tenure.key for tenure in Tenure.objects.filter(ended=None)}
    assert held == {"throne": court.monarch} | {key: person.key for key, person in court.holders().items()}
    assert Tenure.objects.exclude(ended=None).exists()
    last = {each.house: (each.pp, each.ip, each.power) for each in Fortune.objects.filter(turn=court.turn)}
    assert last == {seat: (house.pp, house.ip, look(table).powers[seat]) for seat, house in court.houses.items()}
    lines = party.browser("p1").get(f"{party.url}court/fortunes.csv").content.decode("utf-8-sig").splitlines()
    assert (lines[:2], len(lines)) == (["Turn,House,PP,IP,Power", "0,Ann,10,10,5"], 1 + 4 * (court.turn + 1))
    assert png(party.game.rules.picture(party.visit("p1").view)).startswith(b"\x89PNG")


def test_the_dead_keep_their_page_and_their_place_in_the_roll():
    party = at_first_plans(Party("fandonia", 2))
    noble = party.game.table.state.court.noble("p1")
    party.edit(lambda game: game.run(befall(noble, "execute", "FH5")))
    browser = party.browser("p2")
    assert "gone since turn 1" in browser.get(f"{party.url}court/nobles/{noble.key}/").text
    assert f"{noble.name} goes to the block" in browser.get(f"{party.url}court/offices/{noble.office}/").text
    assert [browser.get(f"{party.url}court/{path}/").status_code for path in ("nobles/zz", "offices/zz")] == [404, 404]


def test_the_tables_page_has_the_exact_odds_at_the_readers_modifier():
    party = at_first_plans(Party("fandonia", 2))
    party.edit(lambda game: game.table.state.court.houses["p1"].modifiers.update(swashbuckling=3))

    def hero(seat, query=""):
        pastimes = party.browser(seat).get(f"{party.url}court/tables/{query}").context["pastimes"]
        return next(odds for odds in pastimes if odds.key == "swashbuckling").lines[-1].ways

    assert [hero("p1"), hero("p2"), hero("p2", "?modifier=1"), hero("gm", "?modifier=nonsense")] == [10, 1, 3, 1]


@pytest.mark.slow
def test_a_rivals_hand_claims_and_standing_orders_show_on_no_page():
    party = at_first_plans(Party("fandonia", 3))
    party.add_spectator()
    twin = at_first_plans(Party("fandonia", 3, like=party))
    twin.people["public"] = party.people["public"]
    Member.objects.create(campaign=twin.campaign, person=party.people["public"])

    def scheme(game):
        secrets, court = game.table.state.secrets["p2"], game.table.state.court
        secrets.hand, secrets.counters = ["scandal"] * len(secrets.hand), [court.pretender, *court.line]
        secrets.standing, secrets.bribe = Standing(hearing="flee", rising="usurper"), StandingBribe(to="prolong")

    party.edit(lambda game: None)
    twin.edit(scheme)
    for seat in ("p1", "public"):
        assert_same_sight(everything_seen(party, seat, most=14), everything_seen(twin, seat, most=14), seat)
    with pytest.raises(AssertionError, match="tells p2 something"):
        assert_same_sight(everything_seen(party, "p2", most=1), everything_seen(twin, "p2", most=1), "p2")
