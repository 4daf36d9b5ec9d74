"""For the games' own tests of their battles."""

from tabletop.battles import BattleResult, result_move, waiting_battles
from tabletop.commands import read_commands
from tabletop.game import Game


def orders(sitting):
    return [each.fixture.order for each in waiting_battles(sitting.game)]


def send(sitting, winner, place=0, **more):
    """The result of a battle by plans or online, as the server gives it."""
    battle = waiting_battles(sitting.game)[place]
    sitting.game.play(battle.prompt, result_move(BattleResult(winner=winner, **more)))
    assert list(sitting.game.rules.broken(sitting.table)) == []
    assert Game.load(sitting.game.setup, sitting.game.dump(), sitting.dice).snapshot == sitting.game.snapshot


def lapse(sitting):
    """The first battle's date passes."""
    key = waiting_battles(sitting.game)[0].fixture.key
    while battle := next((each for each in waiting_battles(sitting.game) if each.fixture.key == key), None):
        sitting.game.play(battle.prompt, battle.step.lapse())


def mail(sitting, seat, text):
    sitting.game.forget_views()
    pairs = [(ask, offer) for ask in sitting.game.asks(seat) for offer in ask.offers]
    reading = read_commands(text, [offer for _, offer in pairs])
    assert reading.problems == []
    (command,) = reading.commands
    return sitting.game.play(pairs[command.index][0].prompt, command.move).args
