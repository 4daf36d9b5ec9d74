import pytest
from pydantic import ValidationError

from skirmish.rules import RULES
from skirmish.rules.shipped import standard
from skirmish.rules.tables import Numbers, Options, read_numbers
from tabletop.errors import Illegal
from tabletop.overruling import with_tables
from tabletop.selfplay import Playout
from tabletop.setup import Setup
from tabletop.testing import Sitting
from tests.skirmish.staging import Stage, X, Y, planned

pytestmark = pytest.mark.rule("RH8")
GONE = object()


def edited(path, value):
    holder = data = read_numbers().model_dump(mode="json")
    *way, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in way:
        holder = holder[step]
    if value is GONE:
        del holder[last]
    else:
        holder[last] = value
    return Numbers.model_validate(data)


def amend(sitting, path, value):
    sitting.game = with_tables(sitting.game, edited(path, value))
    sitting.table = sitting.game.table


def test_a_new_pace_applies_to_an_order_that_was_given_before():
    stage = Stage()
    king = stage.put("king", X, Y)
    stage.order("royals", "go", (X + 12, Y))
    amend(stage.sitting, "moving.open", 3)
    stage.turn()
    assert king.at == pytest.approx((X + 3, Y))


@pytest.mark.parametrize(
    ("path", "value"), [("dynamite.carried", 1), ("moving.loads", 0), ("weapons.musket.gun", False)]
)
def test_what_was_picked_up_under_the_old_numbers_is_kept(path, value):
    stage = Stage()
    king = stage.put("king", X, Y, sticks=2, spares=1)
    stage.put("rifleman-1", X + 9, Y, pose="out")
    amend(stage.sitting, path, value)
    stage.turn()
    assert (king.sticks, king.spares) == (2, 1)


def test_a_defender_takes_no_gun_whatever_its_kind():
    scenario = standard("regalia-raid")
    scenario.troops["spearman"].loots = True
    stage = Stage(alarm=True, scenario=scenario)
    stage.put("gerald", X, Y)
    spearman = stage.put("spearman-1", X + 1, Y)
    stage.turn(1, 10)
    assert (stage.raid.figures["gerald"].pose, spearman.guns) == ("out", 0)
    assert not stage.told("R13")


def test_a_camp_of_leaders_alone_posts_nobody_and_can_be_deployed():
    scenario = standard("toll-bell")
    for troop in scenario.troops.values():
        troop.leader = True
    sitting = Sitting(RULES, 2, scenario=scenario)
    ask = sitting.ask("p2")
    assert ask.offer("deploy")["attach"].most == 0
    sitting.play("p2", "deploy")
    assert not any(figure.posted for figure in sitting.state.figures.values())


def test_under_unchanged_numbers_nobody_carries_too_much():
    def watch(game):
        raid, tables = game.table.state, game.table.tables
        for figure in raid.side("attackers", "up"):
            assert figure.sticks <= tables.dynamite.carried
            assert (
                figure.spares + tables.loot.regalia_loads * (raid.regalia.carrier == figure.key) <= tables.moving.loads
            )

    for seed in range(3):
        Playout(RULES, seed, 2, options=Options(scenario="toll-bell"), watch=watch).play()


def test_a_weapon_that_was_added_in_play_cannot_be_removed():
    sitting = planned()
    amend(sitting, "weapons.blowpipe", {"name": "blowpipe", "range": 8})
    with pytest.raises(Illegal, match="A figure may have a blowpipe"):
        amend(sitting, "moving.open", 8)


def test_numbers_that_cannot_be_played_are_refused_in_words():
    with pytest.raises(ValidationError, match="must rise from the alarm"):
        edited("sentry.knifed_from", 4)


def test_a_raid_does_not_start_without_a_weapon_that_it_uses():
    assert "Hunter has the weapon “bow”" in Setup(RULES, Options(), edited("weapons.bow", GONE)).faults()[0]
