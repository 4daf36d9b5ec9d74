import csv
import io

import pytest

from campaigns.record import rebuild, record_models
from realms.models import Accounts, Battle, Country, Treaty
from realms.rules.battle import Battle as Fight
from realms.rules.marching import Marching
from realms.rules.options import Options
from realms.rules.state import Foreseen, Scholar, War
from tests.harness.party import Party
from tests.harness.secrecy import assert_looks_the_same, pages_of
from tests.realms.setting import lay_out

pytestmark = pytest.mark.django_db


def country_of(game, seat):
    return next(country for country in game.table.state.world.countries.values() if country.seat == seat)


def twins():
    one = Party("civilized", 2, options=Options(countries=2))
    return one, Party("civilized", 2, options=Options(countries=2), like=one)


@pytest.mark.slow
def test_a_rivals_loyalty_foreseen_card_and_sealed_orders_show_nowhere():
    parties = twins()
    for party, loyalty, face, orders in zip(
        parties, (1, 5), ("A♠", "K♥"), ({"muster": True}, {"tax": "harsh"}), strict=True
    ):

        def rig(game, loyalty=loyalty, face=face):
            state, key = game.table.state, country_of(game, "p2").key
            state.loyalty[key] = dict.fromkeys(state.loyalty[key], loyalty)
            state.deck.left, state.deck.held = [each for each in state.deck.left if each != face], [face]
            state.foreseen[key] = Foreseen(face=face, seen_by=[key])

        party.edit(rig)
        party.play("p2", "govern", **orders)
    assert_looks_the_same(*parties, "p1")
    with pytest.raises(AssertionError, match="tells p2 something"):
        assert_looks_the_same(*parties, "p2")


@pytest.mark.slow
def test_a_proposal_that_awaits_its_answer_is_known_only_to_the_two_countries():
    one = Party("civilized", 3, options=Options(countries=3))
    parties = one, Party("civilized", 3, options=Options(countries=3), like=one)
    for party, treaty in zip(parties, ("pact", "passage"), strict=True):
        party.play("p2", "govern", propose=[{"to": country_of(party.game, "p3").key, "treaty": treaty}])
        for seat in ("p1", "p3"):
            party.play(seat, "govern")
        party.run_jobs()
    assert "proposes a defensive pact" in one.browser("p3").get(one.url).text
    assert_looks_the_same(*parties, "p1")


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"years": 8}, {"five_year": True, "piracy": False}])
def test_a_whole_campaign_leaves_a_record_that_adds_up_and_can_be_rebuilt(options):
    party = Party("civilized", 1, options=Options(**options))
    party.play_on()
    campaign, world = party.campaign, party.game.table.state.world
    assert campaign.status == "finished"
    assert [each.ruler.split()[1] for each in Country.objects.all()] == [
        each.sovereign.name for each in world.countries.values()
    ]
    assert [each.number for each in Treaty.objects.filter(ended=None)] == [each.number for each in world.treaties] != []
    for key, country in world.countries.items():
        download = party.browser("p1").get(f"{party.url}countries/{key}/accounts.csv").content.decode("utf-8-sig")
        rows = list(csv.DictReader(io.StringIO(download)))
        assert int(rows[0]["Balance"]) + sum(int(row["Amount"] or 0) for row in rows) == country.treasury
    assert len(pages_of(party, "gm")) > 15

    def contents():
        return [[str(row) for row in model.objects.all()] for model in record_models(campaign.hosted)]

    before = contents()
    rebuild(campaign)
    assert contents() == before
    assert Accounts.objects.count() == 4 * (options.get("years") or 4)


def test_a_write_up_stays_text_in_the_chronicle():
    party = Party("civilized", 1)
    party.edit(
        lambda game: country_of(game, "p1").scholars.update(
            sage=Scholar(name="Sage", speciality="poet", city=country_of(game, "p1").capital)
        )
    )
    form = {
        "_prompt": party.ask("p1", "write").prompt,
        "_verb": "write",
        "as": "sage",
        "title": "<i>Ode</i>",
        "text": "<b>Hail</b>",
    }
    assert party.browser("p1").post(party.url, form).status_code == 302
    page = party.browser("p1").get(f"{party.url}annals/?year=1").text
    assert "&lt;b&gt;Hail&lt;/b&gt;" in page
    assert "Sage the Poet" in page
    assert party.browser("p1").get(f"{party.url}countries/atlantis/").status_code == 404


def test_a_battle_from_the_table_can_be_entered_and_confirmed_without_scripts():
    party = Party("civilized", 2, options=Options(countries=3))
    names = list(party.game.table.state.world.countries)

    def rig(game):
        lay_out(game.table.state, game.table.players)
        world = game.table.state.world
        world.season, world.battle_ways = "summer", {"p1": "table", "p2": "table"}
        world.wars.append(War(attacker="aria", defender="boria", since=1, last_fought=1))
        game.snapshot.stacks.clear()
        game.run(Marching(season="summer"))

    for old, new in zip(names, ("aria", "boria", "caria"), strict=True):
        Country.objects.filter(key=old).update(key=new)
    party.edit(rig)
    party.play("p1", "campaign", march="B6")
    party.play("p2", "campaign")
    party.run_jobs()
    form = {"_prompt": party.ask("p1").prompt, "_verb": "result", "winner": "boria", "attacker-lost.spears": "9"}
    refused = party.browser("p1").post(party.url, form)
    assert (refused.status_code, "must be 1 to 6, not 9" in refused.text) == (422, True)
    party.browser("p1").post(party.url, form | {"attacker-lost.spears": "4"})
    assert "Aria lost 4 × Spears" in party.browser("p2").get(party.url).text
    party.play("p2", "confirm")
    assert list(Battle.objects.values_list("attacker_won", "attacker_lost", "on_table")) == [(False, 4, True)]


def test_the_defender_can_see_and_print_the_orders_of_battle():
    party = Party("civilized", 2, options=Options(countries=2))

    def meet(game):
        attacker, defender = game.table.state.world.countries.values()
        game.table.state.world.battle_ways = {"p1": "table", "p2": "any"}
        game.run(Fight(attacker=attacker.key, defender=defender.key))

    party.edit(meet)
    for seat in ("p1", "p2", "gm"):
        assert party.browser(seat).get(party.url).text.count("data-print") == 1
