"""Civilized Campaigns under house rules, and under a GM who changes everything."""

import pytest
from pydantic import ValidationError

from realms.rules import RULES
from realms.rules.economy import forecast
from realms.rules.options import Options
from realms.rules.people import raise_loyalty
from realms.rules.sieges import besiege
from realms.rules.tables import Tables, read_tables
from realms.rules.winter import keep_order
from tabletop.errors import Illegal
from tabletop.overruling import with_tables
from tests.harness.every_ruling import never_made
from tests.harness.hard_use import AtTheLimits, Blind, unlabelled
from tests.realms.setting import Realm


def edited(edit):
    data = read_tables().model_dump()
    edit(data)
    return Tables.model_validate(data)


def amend(realm, edit):
    realm.game = with_tables(realm.game, edited(edit))
    realm.table = realm.game.table


@pytest.mark.slow
def test_meddled_games_end_and_every_ruling_is_made():
    assert never_made(RULES, 3, Options(countries=3, years=8)) == []


@pytest.mark.parametrize("seed", range(4))
def test_a_game_ends_with_numbers_at_their_bounds(seed):
    assert AtTheLimits(RULES, seed, 3, random=seed % 2 == 0, options=Options(countries=3, years=4)).play().game.outcome


def test_a_blind_gm_is_shown_no_sealed_order_and_reviews_none():
    assert Blind(RULES, 1, 3, random=True, options=Options(countries=3, years=4)).play().sealed >= 12


def test_every_field_has_a_title_and_every_number_has_bounds():
    assert unlabelled(Tables) == []


def test_changed_numbers_apply_from_then_on():
    realm = Realm()
    assert dict(forecast(realm.view("p1"), realm.aria))["Taxes"] == 24

    def edit(data):
        data["taxes"]["fair"]["percent"], data["war"]["siege_losses"], data["printed"]["outnumbered"] = 100, 4, 1

    amend(realm, edit)
    realm.stack(1)
    besiege(realm.table, realm.aria, realm.byblos)
    assert (dict(forecast(realm.view("p1"), realm.aria))["Taxes"], realm.aria.army) == (12, {"spears": 2})
    realm.aria.army["spears"] = 5
    assert dict(realm.odds("pact").terms)["The army of Boria is larger"] == 2


def test_what_is_above_a_lowered_limit_stays_as_it_is():
    realm = Realm()
    realm.aria.tax, realm.argos.people = "light", 11

    def edit(data):
        data["war"]["most_elements"], data["economy"]["most_growth"], data["people"]["ceiling"] = 2, 0, 1

    amend(realm, edit)
    raise_loyalty(realm.table, realm.aria, realm.aria.sovereign, 1)
    realm.stack(13, 13)
    keep_order(realm.table, realm.aria)
    assert (realm.aria.elements, realm.argos.people, realm.state.loyalty["aria"]["rex"]) == (6, 11, 3)
    assert realm.refusal("p1", "govern", recruit={"bows": 1}) == {"CH6"}


@pytest.mark.parametrize(
    ("part", "key", "complaint"),
    [
        ("taxes", "fair", "Aria has the tax “Fair”. Set another by a ruling before you remove it."),
        ("elements", "spears", "Aria has the element “Spears”"),
        ("buildings", "temple", "Akra has the building “Temple”"),
        ("specialities", "lawyer", "Sage of Aria has the speciality “Lawyer”"),
    ],
)
def test_what_is_in_use_cannot_be_taken_out_of_the_tables(part, key, complaint):
    realm = Realm()
    realm.akra.buildings.append("temple")
    realm.scholar("lawyer")
    with pytest.raises(Illegal, match=complaint):
        amend(realm, lambda data: data[part].pop(key))


def test_a_sealed_order_for_something_that_is_then_removed_loses_that_part():
    realm = Realm()
    realm.play("p1", "govern", recruit={"bows": 1}, build=["temple-argos", "market-argos"], tax="heavy", muster=True)
    amend(realm, lambda data: (data["elements"].pop("bows"), data["buildings"].pop("temple")))
    realm.close()
    assert (realm.aria.tax, realm.aria.army, "temple" in realm.argos.buildings) == ("heavy", {"spears": 6}, False)


@pytest.mark.parametrize(
    ("edit", "complaint"),
    [
        (lambda data: data["specialities"].pop("priest"), "The rules name the Priest"),
        (lambda data: data["buildings"].pop("university"), "The rules name the university"),
        (lambda data: [each.update(school="university") for each in data["specialities"].values()], "at least one"),
        (lambda data: data["people"]["by_card"].pop("Q"), "Each card"),
        (lambda data: data["war"].update(open_ground=["steppe"]), "“steppe” is no kind of ground"),
        (lambda data: data["elements"].update(warships=data["elements"]["bows"]), "already means ships"),
        (lambda data: [each.update(production=1000) for each in data["buildings"].values()], "more than 1,000 times"),
    ],
)
def test_tables_that_could_not_be_played_are_refused_in_words(edit, complaint):
    with pytest.raises(ValidationError, match=complaint):
        edited(edit)
