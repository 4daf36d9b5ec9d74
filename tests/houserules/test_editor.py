import re
from itertools import product

import pytest

from campaigns.lobby import Refused
from houserules.changing import change_tables, standard_of
from houserules.parts import same
from tests.harness.party import Party, browser_of, new_person
from tests.houserules.desk import Gm, faults, last_told, words

pytestmark = pytest.mark.django_db


def test_a_change_is_journalled_for_everyone_and_shown_against_the_standard():
    party = Party("fandonia")
    party.add_spectator()
    gm = Gm.of(party)
    form = gm.form("edit/pastimes/music/")
    form.save({"v.rows.1.label": "Racket", "v.rows.1.effects.0.amount": "−7"})
    told = last_told(party, "public")
    assert told.startswith("The GM changed the house rules.")
    assert "Musical Composition › Row 3 › Result: “Cacophony” → “Racket”" in told
    assert "Row 3 › Effects: −5 PP → −7 PP" in told
    page = words(party.browser("public").get(f"{gm.url}read/pastimes/music/"))
    assert "3 Racket −7 PP · −2 to later rolls 5.6%" in page
    assert "“Cacophony” → “Racket”" in words(party.browser("p1").get(gm.url))
    seq = party.campaign.seq
    form.save({"v.rows.1.label": "Racket", "v.rows.1.effects.0.amount": "−7"})
    assert party.campaign.seq == seq


def test_the_next_roll_uses_the_edited_table():
    party = Party("fandonia", 2)
    gm = Gm.of(party)
    form = gm.form("edit/crown/")
    form.save({"v.rows": ["n0"], "v.rows.n0.low": "2", "v.rows.n0.high": "30", "v.rows.n0.label": "The king sneezes"})
    seq = party.campaign.seq

    def rolled():
        return any("The king sneezes" in each.text for each in party.visit("p1").journal(after=seq, most=500)[0])

    party.play_on(until=rolled)
    assert rolled()


def test_gaps_and_overlaps_are_shown_at_their_rows_and_nothing_typed_is_lost():
    gm = Gm.in_lobby("fandonia")
    form = gm.form("edit/pastimes/music/")
    form.press("remove v.rows 2", {"v.rows.0.high": "3", "v.name": "Tunes"})
    answer = form.send()
    assert answer.status_code == 422
    assert faults(answer) == {"v-rows-1": "“Plagiarism” and “Cacophony” both cover 3.", "v-rows-3": "No row covers 4."}
    assert (form.values["v.name"], form.values["v.rows.0.high"]) == (["Tunes"], ["3"])
    assert "data-edited" in answer.text
    assert "could mark thousands" in faults(form.send({"v.rows.0.high": "2.000"}))["v-rows-0-high"]
    assert faults(form.send({"v.rows.0.high": "two"})) == {"v-rows-0-high": "Write a whole number."}
    assert form.values["v.rows.0.high"] == ["two"]
    form.save({"v.rows.0.high": "", "v.rows.1.high": "4"})
    assert [row.totals for row in gm.tables.pastimes["music"].rows[:3]] == ["2", "3–4", "5"]


def test_tables_that_would_call_each_other_without_end_are_refused_at_the_row():
    gm = Gm.in_lobby("fandonia")
    form = gm.form("edit/trial/")
    form.press("add v.rows.0.effects")
    ((at, fault),) = faults(form.send({"v.rows.0.effects.n0.do": "hearing"})).items()
    assert (at, "without end" in fault) == ("v-rows-0-effects-n0", True)
    assert same(gm.root.value, standard_of(gm.campaign).value)


def test_every_modified_roll_has_a_row():
    for table, modifier in product(Gm.in_lobby("fandonia").tables.pastimes.values(), [-40, -1, 0, 3, 40]):
        assert sum(table.odds(modifier)) == 1
        assert all(table.row(total + modifier).low <= table.clamp(total + modifier) for total in range(2, 13))


def test_an_entry_is_added_moved_removed_and_put_back():
    gm = Gm.in_lobby("fandonia")
    typed = {"v.name": "Keeper of the Swans", "v.status": "2", "v.income": "1", "v.power": "1"}
    gm.form("add/offices/").save(typed)
    assert "already one called" in words(gm.form("add/offices/").send(typed))
    gm.arrange("up", "offices/keeper-of-the-swans")
    assert list(gm.tables.offices)[-2] == "keeper-of-the-swans"
    first = next(iter(gm.tables.problems))
    gm.arrange("remove", f"problems/{first}")
    page = words(gm.get())
    assert "Keeper of the Swans Put back Added" in page
    assert "Removed" in page
    gm.arrange("restore", f"problems/{first}")
    gm.arrange("restore", "offices/keeper-of-the-swans")
    assert same(gm.root.value, standard_of(gm.campaign).value)


def test_what_is_referred_to_cannot_be_removed():
    gm = Gm.in_lobby("blood-royale")
    assert "Nothing was changed." in words(gm.arrange("remove", "upgrades/keep"))
    assert "keep" in gm.tables.upgrades


def test_two_gms_keep_each_others_changes_and_are_told_of_a_clash():
    gm = Gm.in_lobby("fandonia")
    first, second, third = (gm.form("edit/duels/") for _ in range(3))
    first.save({"v.stake_pp": "9"})
    second.save({"v.apology_ip": "7"})
    assert (gm.tables.duels.stake_pp, gm.tables.duels.apology_ip) == (9, 7)
    answer = third.send({"v.stake_pp": "11"})
    assert (answer.status_code, "→ 9" in words(answer), gm.tables.duels.stake_pp) == (409, True, 9)
    third.save()
    assert (gm.tables.duels.stake_pp, gm.tables.duels.apology_ip) == (11, 7)


def test_an_entry_is_found_again_after_another_gm_moves_it():
    gm = Gm.in_lobby("throne-war")
    form = gm.form("edit/lots/strength/")
    gm.arrange("up", "lots/strength")
    form.save({"v.name": "Might"})
    assert [lot.name for lot in gm.tables.lots[:2]] == ["Might", "Psyche"]
    gm.form("add/lots/").save({"v.name": "Strength", "v.category": "attribute"})
    assert (gm.tables.lots[0].key, gm.tables.lots[-1].key) == ("strength", "strength2")


def test_what_the_game_read_as_it_started_is_kept_from_a_set_and_from_the_editor():
    author = Gm.in_lobby("fandonia")
    change_tables(author.id, author.person, lambda data: data["cast"].update(courtiers=31))
    gm = Gm.of(Party("fandonia"))
    assert re.search("stay as they are: .* → 31", words(gm.upload(author.get("download/").content)))
    gm.form("edit/cast/").save({"v.courtiers": "31"})
    assert gm.tables.cast.courtiers != 31


def test_the_games_own_refusal_is_shown_at_what_was_changed():
    gm = Gm.in_lobby("throne-war")
    power = next(lot for lot in gm.tables.lots if lot.advanced)
    shown = faults(gm.form(f"edit/lots/{power.key}/").send({"v.advanced": "1"}))
    assert "must be higher" in shown["v-advanced"]


def test_only_a_gm_edits_and_only_until_the_end():
    party = Party("wager")
    gm = Gm.of(party)
    for path in ["edit/", "arrange/restore/", "tables/new/", "import/", "sets/"]:
        assert party.browser("p1").post(gm.url + path).status_code == 403
    assert browser_of(new_person("Eve")).get(gm.url).status_code == 404
    with pytest.raises(Refused, match="Coins were made or lost"):
        change_tables(party.id, party.gm, lambda data: data.update(purse=3))
    with pytest.raises(Refused, match="Only a GM"):
        change_tables(party.id, party.people["p1"], lambda data: None)
    party.play_on()
    with pytest.raises(Refused, match="is over"):
        change_tables(party.id, party.gm, lambda data: data.update(purse=4))
