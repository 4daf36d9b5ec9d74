"""What a preview says is what happens, and a sealed order survives what happens to the house meanwhile."""

from random import Random

import pytest

from courts.rules import RULES, plans
from courts.rules.attempts import percent
from courts.rules.council import Council
from courts.rules.options import Options
from courts.rules.plans import Plans
from courts.rules.problems import Tackle
from courts.rules.rehearsal import BAD_LUCK, GOOD_LUCK, UNPAID, rehearse_council, rehearse_plans
from courts.screens import picker, previews
from rulings.panels import spoiled_orders
from rulings.ruling import make_ruling
from tabletop.commands import read_commands
from tabletop.dice import Dice
from tabletop.errors import Illegal
from tabletop.game import Game
from tabletop.offers import Move
from tabletop.overruling import make_change
from tabletop.selfplay import Playout
from tests.courts.salon import Salon
from tests.harness.party import Party


@pytest.fixture
def salon():
    return Salon()


def preview(salon, verb, **args):
    salon.run(Plans() if verb == "plan" else Council())
    move = salon.game.check(salon.ask("p1").prompt, Move(verb=verb, args=args))
    return getattr(previews, verb)(salon.view("p1"), move)


def warnings(salon, verb, **args):
    return " ".join(each.text for each in preview(salon, verb, **args)["warnings"])


@pytest.mark.rule("FH2")
def test_a_sealed_bid_of_10_is_9_after_a_fine_of_1(salon):
    salon.house.ip = 10
    salon.run(Council())
    salon.play("p1", "council", war={"who": "ann", "ip": 10})
    salon.play("p2", "council", war={"who": "bob", "ip": 8})
    salon.house.ip = 9
    salon.close()
    assert salon.said("Ann: Status 3 + 9 IP = 12")
    assert salon.said("Ann becomes Minister of War (−9 IP)")
    assert not salon.said("no longer legal", "p1")


def test_a_new_bid_of_more_than_the_house_has_is_still_refused(salon):
    salon.run(Council())
    with pytest.raises(Illegal, match="from 0 to 20, not 21"):
        salon.play("p1", "council", war={"who": "ann", "ip": 21})


def test_an_order_stays_legal_when_what_it_left_blank_is_no_longer_offered(salon):
    salon.appoint("dan", "war")
    salon.appoint("ann", "navy")
    salon.run(Plans())
    salon.play("p1", "plan", first="music")
    salon.house.ip, salon["ann"].office = 0, None
    assert {"bribe", "counsel", "solicit"}.isdisjoint(each.name for each in salon.ask("p1").offers[0].fields)
    salon.close()
    assert salon.said("Musical Composition")
    assert not salon.said("no longer legal", "p1")


def test_a_part_that_is_dropped_is_named_in_words(salon):
    salon.run(Plans())
    salon.play("p1", "plan", first="treachery-ike", second="music")
    salon["ike"].house = None
    salon.close()
    assert salon.said("“First activity: Turn Ike, henchman” can no longer be done", "p1")
    assert not salon.said("treachery-ike", "p1")


@pytest.mark.django_db
def test_after_a_fine_the_page_previews_the_smaller_bid_and_calls_nothing_illegal():
    party = Party("fandonia", 2)
    party.play_on(lambda: party.game.table.state.court.stage == "council")
    party.play("p1", "council", war={"who": party.visit("p1").view.noble.key, "ip": 10})
    make_ruling(party.id, party.gm, [Move(verb="points", args={"house": "p1", "ip": -1})], "A fine.")
    assert spoiled_orders(party.visit("p1")) == []
    page = party.browser("p1").get(party.url, headers={"Regnal-Unfold": "1"}).text
    assert "takes it, with Status 3 + 9 IP" in page


def test_a_plan_that_a_rival_has_forestalled_says_who_and_why(salon):
    salon["eve"].house = "p2"
    salon.do("recruit-eve")
    assert salon.said("give up a plan (Recruit a neutral, Eve): Eve has joined Bob.", "p1")


def test_the_preview_of_ending_the_game_says_that_it_ends(salon):
    made = make_change(salon.game, Move(verb="end", args={"winners": ["p1"]}))
    assert [str(each) for each in made.differences["gm"]] == ["The game: going on → over, won by Player 1"]


def test_five_kinds_lead_the_picker_and_every_activity_is_in_it_once(salon):
    salon.run(Plans())
    shown = picker.picker(salon.view("p1"))
    keys = [key for part in ("suited", "schemes", "tables") for kind in shown[part] for key in kind.keys]
    assert len({kind.key for kind in shown["suited"]}) == 5
    assert sorted(keys) == sorted(salon.ask("p1").offers[0]["first"].open_keys)


def test_a_letter_names_the_activities_that_lead_the_picker_in_words_that_can_be_sent(salon):
    salon.run(Plans())
    view, offers = salon.view("p1"), salon.ask("p1").offers
    typed = [line.split("“")[-1].removesuffix("”.") for line in RULES.summary(view) if line.startswith("Suited")]
    sent = [read_commands(f"plan first {word}", offers).commands[0].move["first"] for word in typed]
    assert {key.split("-")[0] for key in sent} == {kind.key.split("-")[0] for kind in picker.picker(view)["suited"]}
    assert not any(line.startswith("Suited") for line in RULES.summary(salon.view("gm")))


@pytest.mark.parametrize(
    ("pp", "ip", "args", "words"),
    [
        (8, 20, {"first": "recruit-eve", "second": "recruit-dan"}, "succeed, “Recruit Dan” is passed over: another"),
        (20, 4, {"first": "recruit-eve", "second": "court-heir"}, "“Court Prince Heir” is passed over: it costs 3"),
        (20, 20, {"first": "travel-tarsia", "second": "duel-bob"}, "Bob is in Fandonia, and you are not"),
        (20, 4, {"first": "smuggling", "second": "art"}, "Unless an earlier roll changes things, “Art Collecting”"),
        (20, 20, {"first": "music"}, "You leave 1 activity unused"),
        (3, 20, {"first": "travel-tarsia"}, "Hook will leave you"),
        (20, 20, {"first": "assassinate-bob"}, "failure puts Hook on trial"),
        (20, 20, {"solicit": 6}, "sure to be accused"),
        (20, 20, {"counsel": "honour-bob"}, "helps a rival"),
        (20, 20, {"bribe": {"official": "war", "ip": 6, "to": "honour-ann"}}, "no better chance"),
    ],
)
def test_a_plan_warns_before_it_wastes_or_gives_up_something(salon, pp, ip, args, words):
    salon.house.pp, salon.house.ip, salon["ann"].counselor = pp, ip, True
    salon.appoint("gus", "war")
    assert words in warnings(salon, "plan", **args)


def test_a_sound_plan_has_no_warning_unless_a_rival_acts_first_and_it_has_no_fallback(salon):
    plan = {"first": "recruit-eve", "second": "music"}
    assert warnings(salon, "plan", **plan) == ""
    salon.court.order = ["p2", "p1", "p3"]
    assert warnings(salon, "plan", **plan) == "Bob may get to Eve first, and you have no fallback."
    assert warnings(salon, "plan", **plan, fallback="art") == ""


def test_a_council_order_warns_of_an_office_given_up_a_post_abroad_and_a_promise_that_shrinks(salon):
    salon.appoint("ann", "navy")
    salon["dan"].house = "p1"
    said = warnings(salon, "council", war={"who": "dan", "ip": 15}, tarsia={"who": "ann", "ip": 10})
    for words in ("gives up the post of Minister of the Navy", "only 5 of the 10 IP", "would live in Tarsia"):
        assert words in said


class Rigged(Dice):
    def __init__(self, luck):
        super().__init__(b"rigged")
        self.luck = luck

    def below(self, bound, why):
        return self.luck.face(bound, why) - 1


@pytest.fixture(scope="module")
def positions():
    """Every council and plans window of a few games, by bots and by random moves."""
    found = {}

    def watch(game):
        court = game.table.state.court
        if court.stage in ("council", "plans") and not game.outcome:
            found.setdefault((seed, court.turn, court.stage), (game.setup, game.dump()))

    for seed in range(4):
        Playout(RULES, seed, 3, random=seed % 2, options=Options(turns=8), checks=False, watch=watch).play()
    return found


def orders(positions, stage):
    """A random legal order for each house at each position, with a fresh game in which it is the only order."""
    rng = Random(1)
    for setup, stored in [each for (_, _, at), each in positions.items() if at == stage]:
        for seat in ("p1", "p2", "p3"):
            luck = rng.choice([GOOD_LUCK, GOOD_LUCK, BAD_LUCK, UNPAID])
            game = Game.load(setup, stored, Rigged(luck))
            ask = game.asks(seat)[0]
            for move in [ask.offers[0].sample(rng, rng.choice([0.5, 1])) for _ in range(5)]:
                try:
                    move = game.check(ask.prompt, move)
                except Illegal:
                    continue
                yield game, game.view(seat), move, luck
                break


def resolve_alone(game, window, view, move):
    flow = window.resolve(game.table, {view.me: move})
    game.snapshot.stacks.clear()
    for step in flow.steps:
        yield step
        game.run(step)
        while prompts := [each for each in game.prompts() if each.awaited]:
            game.play(prompts[0].id, game.default(prompts[0].id))
            for complete in [each for each in game.windows() if each.complete]:
                game.close(complete.id)


def test_with_rivals_passive_the_council_comes_out_as_previewed(positions):
    won = 0
    for game, view, move, _ in orders(positions, "council"):
        game.table.dice.luck = GOOD_LUCK
        shown, rehearsal, court = previews.council(view, move), rehearse_council(view, move), game.table.state.court
        for number, step in enumerate(resolve_alone(game, Council(), view, move)):
            if number == 0:
                holders = {key: each.key for key, each in court.holders().items() if each.house == view.me}
                taken = {key: who for key, who in holders.items() if key in view.vacancies}
                assert taken == {key: bid.person.key for key, bid in rehearsal.won.items()}
                assert court.houses[view.me].ip == view.house.ip - shown["cost"]
                won += len(taken)
            if isinstance(step, Tackle):
                name, solved = view.tables.problems[step.problem].name, 0
                for face in range(1, 7):
                    trial = Game.load(game.setup, game.dump(), Dice(b"trial"))
                    step.model_copy(update={"face": face}).tip(trial.table)
                    solved += step.problem not in trial.table.state.court.problems
                assert rehearsal.bought[step.problem] == solved / 6
                assert percent(solved / 6) in dict(shown["problems"])[name]
                break
    assert won > 50


def test_with_rivals_passive_and_dice_aside_plans_come_out_as_previewed(positions, monkeypatch):
    taken, take, compared, exact = [], plans.Activities.take, 0, 0
    monkeypatch.setattr(plans.Activities, "take", lambda *args: taken.append(found := take(*args)) or found)

    def terms(activities):
        return [(each.key, each.barred, each.cost, each.attempt) for each in activities if each]

    for game, view, move, luck in orders(positions, "plans"):
        shown, rehearsal = previews.plan(view, move), rehearse_plans(view, move, luck)
        taken.clear()
        list(resolve_alone(game, Plans(), view, move))
        sure = terms(rehearsal.activities)[: rehearsal.sure]
        assert terms(taken)[: rehearsal.sure] == sure
        compared += len(sure)
        for passed_over in [each for each in taken[: len(sure)] if each and each.barred]:
            assert any("is passed over" in each.text for each in shown["warnings"]), passed_over
        if rehearsal.sure is None:
            assert game.table.state.court.houses[view.me] == rehearsal.after.house
            assert game.table.state.secrets[view.me] == rehearsal.after.mine
            assert luck != GOOD_LUCK or (shown["exact"], shown["left"]) == (True, rehearsal.after.house.ip)
            exact += 1
    assert compared > 60
    assert exact > 15
