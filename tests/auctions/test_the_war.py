"""NPCs, sheets, awards, advancement and drafts."""

import pytest

from auctions.links import cast_of
from auctions.rules import RULES
from tabletop.commands import read_commands
from tests.auctions.saleroom import Saleroom


def at_war(**options):
    bids = {"p1": {"warfare": 60, "sorcery": 30}, "p2": {"warfare": 40, "sorcery": 25}, "p3": {"warfare": 10}}
    if options.get("preset") == "classic":
        bids = {"p1": {"warfare": 60}}
    return Saleroom(3, **options).round(**bids).until("war")


def by_mail(room, seat, letter):
    room.game.forget_views()
    asks = room.game.asks(seat)
    (command,) = read_commands(letter, [offer for ask in asks for offer in ask.offers]).commands
    room.play(seat, command.move.verb, **command.move.args)
    assert not list(RULES.broken(room.table))


def contest(room, lot, *between):
    room.play("gm", "contest", **{"in": lot, "between": list(between)})
    return room.state.contests[0].title


def new_npc(room, name, **args):
    room.play("gm", "npc", name=name, **args)
    return list(room.state.npcs)[-1]


@pytest.mark.rule("TH10")
def test_a_lot_that_nobody_bids_on_goes_at_once_to_an_npc_with_a_sheet():
    room = Saleroom(3).round().round(p1={"command": 1, "rebma": 1, "pattern-sword": 1, "trump-deck": 1})
    (sheet,) = room.view("gm").npc_sheets.values()
    assert (room.state.category, sheet.holdings, sheet.impartial) == ("attribute", ["Jewel of Judgement"], True)
    assert [sheet.trait(key).words for key in ("psyche", "warfare", "pattern")] == ["rank 2.5", "Amber rank", "basic"]
    assert (room.view("p1").npcs, room.view("p1").npc_sheets) == ({"npc-jewel": sheet.name}, {})
    assert sheet.name in room.told("p1", "T4")[0].text


@pytest.mark.rule("TH10")
def test_an_npc_is_in_contests_and_the_form_remembers_who_was_ticked():
    room = at_war()
    by_mail(room, "gm", 'npc "Dworkin", ranks (warfare 1.5, psyche peerless, pattern advanced)')
    key = list(room.state.npcs)[-1]
    assert contest(room, "warfare", "p1", key) == "Warfare: Player 1 prevails."
    assert contest(room, "warfare", "p2", key) == "Warfare: Dworkin prevails."
    assert room.ask("gm", "contest").offer("contest")["between"].initial == ["p2", key]
    by_mail(room, "gm", "contest psyche, between Player 1, Dworkin")
    assert room.state.contests[0].title == "Psyche: Dworkin prevails."
    contest(room, "warfare")
    assert room.ask("gm", "contest").offer("contest")["between"].initial == []


@pytest.mark.rule("TH10")
def test_a_secret_npc_changes_nothing_for_players_until_they_are_given_something():
    room = at_war()
    before, told = room.view("p1"), len(room.told("p1"))
    key = new_npc(room, "Dara", history="Of Chaos.")
    assert (room.view("p1"), len(room.told("p1"))) == (before, told)
    assert "Dara" in [each.name for each in RULES.characters(room.view("gm"), "gm")]
    room.play("gm", "move", what="jewel", to=key)
    assert room.told("p1")[-1].text.endswith("to Dara.")
    assert room.view("p1").npcs[key] == "Dara"
    assert room.refusal("gm", verb="npc", name="Dara", change=key, status="gone") == [("TH10", "status")]


@pytest.mark.rule("TH10")
def test_changing_an_npc_keeps_what_is_left_out_and_clears_what_is_emptied():
    room = at_war()
    key = new_npc(room, "Dara", ranks={"psyche": "1st", "logrus": "basic"}, stuff=4, history="Of Chaos.")
    by_mail(room, "gm", 'npc "Dara of Chaos", change Dara, ranks (logrus none)')
    sheet = room.view("gm").npc_sheets[key]
    assert (sheet.name, sheet.trait("psyche").words, sheet.powers) == ("Dara of Chaos", "1st rank", {})
    assert (sheet.stuff, sheet.story) == (4, "Of Chaos.")
    room.play("gm", "npc", name="Dara", change=key, history="")
    assert room.view("gm").npc_sheets[key].story == ""


def test_a_characters_name_is_public_and_their_history_is_not():
    room = at_war()
    by_mail(room, "p1", 'sheet name "Corwin", history: He woke in **Greenwood**.')
    by_mail(room, "p1", 'sheet "Corwin of Amber"')
    assert room.view("p2").called["p1"] == RULES.characters(room.view("p1"), "p1")[0].name == "Corwin of Amber"
    assert room.view("gm").sheets["p1"].story == "He woke in **Greenwood**."
    assert "Greenwood" not in room.view("p2").model_dump_json() + str(room.told("p2"))
    assert room.refusal("p2", verb="sheet", name="corwin of amber") == [("TH6", "name")]


@pytest.mark.rule("TH11")
def test_advancement_lands_on_a_rung_in_secret_and_moves_nobody_elses_rank():
    room = at_war()
    before = room.view("p2")
    by_mail(room, "gm", 'award Player 3, points 35, for "the diary"')
    assert room.told("p3")[-1].text == "The GM awards Player 3 35 points for the diary."
    assert room.refusal("p3", verb="advance", ranks={"warfare": 39}) == [("TH11", "ranks.warfare")]
    assert room.refusal("p3", verb="advance", ranks={"warfare": 40}, stuff=6) == [("TH11", "")]
    stuff = room["p3"].free
    by_mail(room, "p3", 'advance warfare 40; ally "Vialle"; stuff 2')
    assert [room.words(seat, "warfare") for seat in ("p1", "p2", "p3")] == ["1st rank", "2nd rank", "rank 2.5"]
    assert (room["p3"].advancement.unspent, room["p3"].free) == (2, stuff + 2)
    assert room.view("p3").sheets["p3"].extras[0].name == "Vialle"
    assert room.view("p2") == before
    assert not room.told("p2", "TH11")


@pytest.mark.rule("TH11")
def test_above_the_top_rung_the_higher_total_prevails_and_the_old_first_wins_a_tie():
    room = at_war()
    room.play("gm", "award", who=["p1", "p2"], points=40)
    room.play("p2", "advance", ranks={"warfare": 60})
    assert contest(room, "warfare") == "Warfare: Player 1 prevails."
    room.play("p2", "advance", ranks={"warfare": 70})
    assert contest(room, "warfare") == "Warfare: Player 2 prevails."
    assert room.view("p1").sheets["p1"].trait("warfare").words == "1st rank"
    room.play("p1", "advance", ranks={"warfare": 70})
    assert contest(room, "warfare") == "Warfare: Player 1 prevails."
    room.play("p2", "advance", ranks={"warfare": 71})
    assert contest(room, "warfare") == "Warfare: Player 2 prevails."


@pytest.mark.rule("TH11")
def test_advancement_buys_powers_but_never_the_winners_place():
    room = at_war()
    room.play("gm", "award", who=["p3"], points=100)
    assert room.refusal("p3", verb="advance", ranks={"logrus": 45}) == [("TH1", "ranks.logrus")]
    room.play("p3", "advance", ranks={"sorcery": 30, "trump": 40})
    assert [room.words("p3", key) for key in ("sorcery", "trump")] == ["partial, rank 1.5", "basic"]
    assert contest(room, "sorcery") == "Sorcery: Player 1 prevails."
    assert contest(room, "sorcery", "p2", "p3") == "Sorcery: Player 3 prevails."


@pytest.mark.rule("TH11")
def test_a_rank_that_the_gm_ruled_is_replaced_only_by_a_better_one():
    room = at_war()
    room.rule("rank", who="p3", lot="warfare", to="2")
    room.play("gm", "award", who=["p3"], points=50)
    assert room.refusal("p3", verb="advance", ranks={"warfare": 40}) == [("TH11", "ranks.warfare")]
    room.play("p3", "advance", ranks={"warfare": 60})
    assert room.words("p3", "warfare") == "rank 1.5"


@pytest.mark.rule("TH11")
def test_an_attribute_that_was_sold_down_is_bought_back_at_its_price():
    room = Saleroom(2, preset="classic").round(p1={"warfare": 60}).until("extras")
    room.play("p2", "buy", sell=[{"attribute": "warfare", "to": "human"}])
    room.until("war").play("gm", "award", who=["p2"], points=100)
    assert room.refusal("p2", verb="advance", ranks={"warfare": 60})
    room.play("p2", "advance", **{"buy-back": ["warfare"]})
    assert (room.words("p2", "warfare"), room["p2"].advancement.unspent) == ("Amber rank", 75)


def test_a_draft_is_the_gms_alone_and_fills_in_the_report_until_that_is_sent():
    room = at_war()
    before = room.view("p1")
    room.play("gm", "draft", text="It rains.", private=[{"to": "p1", "text": "You are wet."}])
    assert room.view("p1") == before
    room.close()
    offer = room.ask("gm", "report").offer("report")
    assert (offer["text"].initial, offer["private"].initial) == ("It rains.", [{"to": "p1", "text": "You are wet."}])
    room.play("gm", "report", text="It **pours**.")
    assert room.told("p1", "TH7")[-1].prose == "It **pours**."
    assert room.ask("gm", "draft").offer("draft")["text"].initial == ""


def test_a_removed_character_still_gets_their_private_report():
    room = at_war()
    room.close()
    room.play("gm", "remove", who="p3")
    room.play("gm", "report", text="A cry in the night.", private=[{"to": "p3", "text": "It was Caine."}])
    assert room.view("p3").own.reports == ["It was Caine."]


@pytest.mark.parametrize(
    ("orders", "cast"),
    [
        ({"p1": "Ambush bleys on the stair."}, ["p1", "p2"]),
        ({"p3": "Follow Lord Corwin."}, ["p1", "p3"]),
        ({"p1": "Ask the lord of Bleyston.", "p2": "Warn Player 3."}, ["p1"]),
    ],
)
def test_a_scenes_cast_is_whom_the_orders_name_and_who_names_their_writer(orders, cast):
    room = at_war()
    for seat, name in {"p1": "Lord Corwin", "p2": "Bleys of Amber"}.items():
        room.play(seat, "sheet", name=name)
    for seat, text in orders.items():
        room.play(seat, "orders", text=text)
    room.close()
    assert cast_of(room.view("gm"), "p1") == cast


def headlines(room, seat):
    return [(mark.weight, mark.headline) for event in room.told(seat) if (mark := event.news.get(seat))]


def test_a_seat_hears_of_being_outbid_of_what_it_won_and_of_its_fall():
    room = Saleroom(2).round(p1={"psyche": 30}, p2={"psyche": 20}).round(p1={"jewel": 12}).round(p2={"psyche": 31})
    assert headlines(room, "p1")[-1] == ("bad", "You were outbid on Psyche")
    room.until("judgement").play("gm", "remove", who="p1")
    assert ("triumph", "You won Jewel of Judgement, for 12") in headlines(room, "p1")
    assert ("grave", "Your character is out of the war") in headlines(room, "p1")


def test_a_raise_that_falls_short_is_news_too():
    room = Saleroom(3).round(p1={"psyche": 30}, p2={"psyche": 20}).round(p1={"jewel": 12}).round(p2={"psyche": 25})
    assert headlines(room, "p1")[-1] == ("notable", "You are still 1st on Psyche")
    assert headlines(room, "p2")[-1] == ("notable", "You are still 2nd on Psyche")
    assert not any("Psyche" in text for _, text in headlines(room, "p3"))


def test_a_lot_with_a_pick_is_won_once():
    room = Saleroom().round().round(p1={"admiral": 20}).until("extras")
    assert [line for line in headlines(room, "p1") if "Admiral" in line[1]][-2:] == [
        ("triumph", "You won Admiral, for 20"),
        ("good", "For Admiral, you picked Northern Fleet"),
    ]


def test_there_are_no_standings_before_the_end_and_secret_sheets_count_for_nothing_in_them():
    assert RULES.standings(at_war().view("gm")) is None
    room = Saleroom(2, war=False).round(p1={"psyche": 30}, p2={"psyche": 20}).until("extras")
    room.play("p2", "buy", **{"buy-up": {"psyche": 30}})
    room.until("ended")
    for viewer in ("gm", "p2", "public"):
        assert [score.working for score in RULES.standings(room.view(viewer)).scores] == [["Psyche"], []]
