import json
from dataclasses import replace

import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from campaigns import joining, storage
from campaigns.change import locked
from campaigns.commitments import renew_secret, stamp
from campaigns.draft import CLOCK
from history.rewind import rewind
from history.undo import undo
from houserules.changing import journal
from rulings.ruling import make_ruling
from rulings.seats import stand_in
from tabletop.offers import Move, Offer
from tabletop.sealing import receipt
from tests.archives.files import Forgery, exported, regnal, say
from tests.harness.party import SECRET, Party, new_person
from tests.tabletop.wager import Tables

pytestmark = pytest.mark.django_db


@pytest.fixture
def party():
    party = Party("wager")
    say(party, "gm", "/roll 2d20")
    party.play("p1", "give", to="p2", coins=1)
    party.play_on()
    return party


@pytest.fixture
def forgery(party, tmp_path):
    return Forgery(exported(party, tmp_path))


def test_an_honest_campaign_passes_without_a_query(party, tmp_path, django_assert_num_queries):
    path, campaign = exported(party, tmp_path), party.campaign
    with django_assert_num_queries(0):
        answer = regnal("verify", path, "--json")
    assert (answer["ok"], answer["draws"], answer["receipts"], answer["replayed"]) == (True, 4, 6, True)
    assert answer["head"] == campaign.head
    assert f"Commitment  {campaign.commitment} (entry 1)\n  Head        {campaign.head}" in regnal("verify", path)


@pytest.mark.slow
def test_the_command_makes_no_database_and_shows_no_traceback(forgery, deployment):
    seq = the_draw(forgery)
    failed = deployment.regnal("verify", forgery.save(), "--json", check=False)
    assert (failed.returncode, json.loads(failed.stdout)["ok"], json.loads(failed.stdout)["entry"]) == (1, False, seq)
    assert f"Entry {seq}: " in failed.stderr
    assert "Traceback" not in failed.stderr
    assert list(deployment.folder.rglob("*.sqlite3*")) == []


def rolled(forgery):
    return forgery.first(lambda body: body["draws"] and body["route"] == "clock")


def sealed(forgery):
    return forgery.first(lambda body: body["move"] and body["move"]["verb"] == "stake")


def the_draw(forgery):
    draw = rolled(forgery)["draws"][0]
    draw["value"] = (draw["value"] + 1) % 6
    return rolled(forgery)["seq"]


def the_face_shown(forgery):
    faces = rolled(forgery)["events"][0]["dice"][0]["faces"]
    faces[0] = str(int(faces[0]) % 6 + 1)
    return rolled(forgery)["seq"]


def a_roll_in_talk(forgery):
    faces = forgery.bodies[1]["events"][0]["dice"][0]["faces"]
    faces[1] = str(int(faces[1]) % 20 + 1)
    return 2


def a_skipped_draw(forgery):
    forgery.bodies[1]["draws"].pop()
    forgery.bodies[1]["events"][0]["dice"][0]["faces"].pop()
    return rolled(forgery)["seq"]


def a_repeated_draw(forgery):
    forgery.bodies[2]["draws"] = forgery.bodies[1]["draws"][-1:]
    return 3


def an_endless_draw(forgery):
    rolled(forgery)["draws"][0]["bound"] = 2**300
    return rolled(forgery)["seq"]


def the_bid(forgery):
    sealed(forgery)["move"]["args"]["on"] = {"odd": 1}
    return sealed(forgery)["seq"]


def the_secret(forgery):
    forgery.cover["secrets"] = ["77" * 32]
    return 1


def a_removed_entry(forgery):
    del forgery.bodies[2], forgery.lines[2]
    return 3


def the_ending_cut_off(forgery):
    del forgery.bodies[-1], forgery.lines[-1]
    forgery.cover |= {"entries": len(forgery.bodies), "draws": sum(len(body["draws"]) for body in forgery.bodies)}
    return len(forgery.bodies)


def the_tables(forgery):
    forgery.parts["setups.jsonl"] = forgery.parts["setups.jsonl"].replace(b'"purse":10', b'"purse":11')
    return 1


def the_bid_and_its_receipt(forgery):
    body, event = sealed(forgery), sealed(forgery)["events"][0]
    the_bid(forgery)
    event["data"]["receipt"] = receipt(event["data"]["salt"], Move(**body["move"]))
    event["working"][-1] = f"Receipt: {event['data']['receipt']}"
    return body["seq"]


def the_words(forgery):
    rolled(forgery)["events"][0]["text"] = "The die shows 7."
    return rolled(forgery)["seq"]


def the_opening_purse(forgery):
    state = forgery.state(1)
    state["state"]["coins"]["p3"] += 1
    forgery.set_state(1, state)
    return 1


def the_state_under_a_roll_in_talk(forgery):
    state = forgery.state(2)
    state["state"]["coins"]["p3"] += 1
    forgery.set_state(2, state)
    return 2


def a_draw_that_nobody_is_shown(forgery):
    forgery.bodies[1]["events"][0]["dice"][0]["faces"].pop()
    return 2


def a_gift(forgery):
    forgery.bodies[2]["move"]["args"]["coins"] = 2
    return 3


NEED_NO_RULES = [
    *(the_draw, the_face_shown, a_roll_in_talk, a_skipped_draw, a_repeated_draw, an_endless_draw, the_bid),
    *(the_secret, a_removed_entry, the_ending_cut_off, the_tables),
]
NEED_THE_RULES = [
    *(the_bid_and_its_receipt, the_words, the_opening_purse, the_state_under_a_roll_in_talk, a_gift),
    a_draw_that_nobody_is_shown,
]


def test_a_forgery_is_named_though_the_chain_and_the_checksums_were_mended(party, tmp_path):
    path = exported(party, tmp_path)
    for forge in NEED_NO_RULES + NEED_THE_RULES:
        forgery = Forgery(path)
        seq = forge(forgery)
        with pytest.raises(CommandError, match=f": Entry {seq}: "):
            regnal("verify", forgery.save(), *["--no-replay"] * (forge in NEED_NO_RULES))


def test_any_entry_altered_in_place_is_named(party, tmp_path):
    path = exported(party, tmp_path)

    @settings(max_examples=10)
    @given(st.integers(1, party.campaign.seq), st.sampled_from(["actor", "at", "seat", "events"]), st.booleans())
    def check(seq, name, checksums):
        forgery = Forgery(path)
        forgery.bodies[seq - 1][name] = "altered"
        with pytest.raises(CommandError, match=f": Entry {seq}: it doesn’t match its hash"):
            regnal("verify", forgery.save(chain=False, checksums=checksums))

    check()


def test_a_rewriting_that_nothing_else_can_show_fails_against_what_a_player_kept(party, forgery):
    kept = sealed(forgery)["events"][0]["data"]["receipt"]
    noted = [party.campaign.head, stamp(SECRET, forgery.lines[4]["hash"])]
    honest = regnal("verify", forgery.save(), "--expect", f"Receipt: {kept.upper()}", "--expect", noted[1][:12])
    assert f"{kept} is the receipt for the order sealed in entry 4." in honest
    assert f"{noted[1][:12]} is the journal’s stamp at entry 5." in honest
    forgery.bodies[2]["at"] = "2020-01-01T00:00:00Z"
    assert regnal("verify", forgery.save(), "--json")["ok"]
    for each in noted:
        with pytest.raises(CommandError, match=f"{each} is nowhere in this journal"):
            regnal("verify", forgery.path, "--expect", each)


def test_a_campaign_from_other_code_is_played_again_and_what_differs_is_named(forgery):
    forgery.cover["clock"]["time_zone"] = "Europe/Atlantis"
    forgery.bodies[0]["events"][0]["data"]["rules"] = "an earlier release"
    honest = regnal("verify", forgery.save(), "--json")
    assert (honest["replayed"], honest["unmatched"]) == (True, [])
    reworded = the_words(forgery)
    assert "some entries’ words couldn’t be checked" in regnal("verify", forgery.save())
    changed = a_gift(forgery)
    answer = regnal("verify", forgery.save(), "--json")
    assert (answer["retold"], answer["unmatched"]) == ([reworded], [changed])
    printed = regnal("verify", forgery.path)
    assert "every check passes" not in printed
    assert f"but for entry {changed}" in printed
    with pytest.raises(CommandError, match=f": Entry {a_draw_that_nobody_is_shown(forgery)}: "):
        regnal("verify", forgery.save())


def test_an_order_whose_lines_an_earlier_release_worded_differently_still_verifies(tmp_path, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(Offer, "describe", lambda offer, move: ["In other words"])
        party = Party("wager")
        seq = party.play("p1", "stake", on={"odd": 1})
        party.play_on()
    forgery = Forgery(exported(party, tmp_path))
    forgery.bodies[0]["events"][0]["data"]["rules"] = "an earlier release"
    answer = regnal("verify", forgery.save(), "--json")
    assert (seq in answer["retold"], answer["unmatched"]) == (True, [])


def test_all_that_can_honestly_be_done_to_a_game_verifies_and_what_was_decreed_is_listed(tmp_path):
    party = Party("wager")
    party.play("p1", "give", to="p2", coins=1)
    decreed = [undo(party.id, party.people["p1"])]
    stand_in(party.id, party.gm, party.ask("p2").prompt, by_bot=True)
    decreed.append(make_ruling(party.id, party.gm, [Move(verb="grant", args={"to": "p3", "coins": 2})], "Luck."))
    party.people["p4"] = new_person("Dai")
    joining.accept(party.campaign.invitations.get(plays=True), party.people["p4"])
    party.play_on()
    decreed.append(rewind(party.id, party.gm, 4, "From the end, and to before Dai came."))
    party.play_on()
    answer = regnal("verify", exported(party, tmp_path), "--json")
    assert (answer["decreed"], len(answer["commitments"])) == (decreed, 2)


def test_nothing_can_be_slipped_in_under_an_undo_a_ruling_new_tables_or_a_rewind(tmp_path):
    party = Party("wager")
    party.play("p2", "stake", on={"odd": 2})
    party.play("p1", "give", to="p2", coins=1)
    undone = undo(party.id, party.people["p1"])
    ruled = make_ruling(party.id, party.gm, [Move(verb="grant", args={"to": "p3", "coins": 2})], "Luck.")
    with locked(party.id) as draft:  # This game's one number can't be changed through the editor once it is running.
        draft.campaign.setup = storage.store_setup(replace(draft.game.setup, tables=Tables(purse=11)))
        journal(draft, party.gm, "The GM changed the house rules.", [])
    edited, rewound = party.campaign.seq, rewind(party.id, party.gm, ruled, "As before.")
    party.play_on()
    path = exported(party, tmp_path)
    assert regnal("verify", path, "--json")["decreed"] == [undone, ruled, edited, rewound]

    def another_bid(forgery, seq):
        state = json.dumps(forgery.state(seq))
        assert '"odd": 2' in state
        forgery.set_state(seq, state.replace('"odd": 2', '"odd": 3').encode())

    def unannounced(forgery, seq):
        forgery.bodies[seq - 1]["events"] = []

    def other_tables(forgery, seq):
        forgery.bodies[seq - 1]["setup"] = forgery.bodies[edited - 1]["setup"]

    forgeries = [(forge, seq) for forge in (another_bid, unannounced) for seq in (undone, ruled, edited, rewound)]
    for forge, seq in [*forgeries, *((other_tables, seq) for seq in (2, undone, ruled, rewound))]:
        forge(forgery := Forgery(path), seq)
        with pytest.raises(CommandError, match=f": Entry {seq}: "):
            regnal("verify", forgery.save())


def test_nothing_can_be_slipped_in_under_a_restored_backup(tmp_path):
    party = Party("wager")
    with locked(party.id) as draft:
        renew_secret(draft, CLOCK, "Restored.", new_era=True)
    party.play_on()
    forgery = Forgery(exported(party, tmp_path))
    assert regnal("verify", forgery.save(), "--json")["ok"]
    with pytest.raises(CommandError, match=f": Entry {the_state_under_a_roll_in_talk(forgery)}: "):
        regnal("verify", forgery.save())


def test_a_running_campaign_is_not_verified_yet(tmp_path):
    with pytest.raises(CommandError, match="isn’t finished"):
        regnal("verify", exported(Party("wager"), tmp_path))
