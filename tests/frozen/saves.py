"""Finds a game at rest in every way that it can be: at each prompt, under each caller, in each state of a window."""

from random import Random

from auctions.rules.catalogue import Collected, CollectedBid
from auctions.rules.state import INITIAL
from courts.rules.state import StandingBribe
from skirmish.rules.battle_plan import unsuited
from skirmish.rules.shipped import scenario_names, shared
from skirmish.rules.tables import Options as RaidOptions
from tabletop.commands import write_command
from tabletop.dice import Dice
from tabletop.game import Game
from tabletop.selfplay import Playout
from tabletop.steps import Asking

MOST_GAMES, FEWEST_GAMES = 400, 12


def asking_steps(rules):
    return {name for name, step in rules.steps.items() if issubclass(step, Asking)}


def kinds_of_rest(game):
    """All the names that a later release must know in order to go on from here."""
    kinds = {"the end"} if game.outcome else set()
    for root in game.snapshot.stacks:
        for stack in root.walk():
            kinds |= {f"{frame.name} until {frame.at}" for frame in stack.frames if frame.at and not frame.waiting}
    for _, frame in game.snapshot.waiting():
        kinds.add(frame.name)
        if frame.review:
            kinds.add("a review")
        elif any(prompt.sent_back for prompt in frame.prompts):
            kinds.add("an order sent back")
        elif any(prompt.order for prompt in frame.prompts):
            kinds.add(f"{frame.name} with an order")
    return kinds


def save_of(game):
    """With a move for each kind of open prompt, as a program or a letter would have sent it."""
    asks = {prompt.step: game.ask(prompt.id) for prompt in game.prompts() if prompt.awaited}
    moves = []
    for ask in asks.values():
        move = game.check(ask.prompt, game.suggest(ask))
        command = write_command(ask.offer(move.verb), move, ask.offers)
        moves.append({"prompt": ask.prompt, "move": move.model_dump(mode="json"), "command": command})
    dice = game.table.dice
    stored = {"setup": game.setup.dump(), "snapshot": game.dump().decode(), "secret": dice.secret.hex()}
    return stored | {"draws": dice.count, "moves": moves}


def _imported_bids(rules, players):
    """Only an auction that began as a GM's sheet of bids asks its winners for their picks."""
    options = rules.demo_options(players)
    bids = [CollectedBid(player=player, round=INITIAL, lot="pattern", amount=50) for player in range(players)]
    bids.append(CollectedBid(player=0, round=INITIAL, lot="trump-deck", amount=10))
    sheet = Collected(names=[f"Player {n + 1}" for n in range(players)], bids=bids, keeps=[None] * players)
    return options, rules.default_tables(options).model_copy(update={"collected": sheet})


def _by_plans():
    """Random options are always fought turn by turn, so they never ask for a battle plan."""
    suited = next(key for key in scenario_names() if not unsuited(shared(key)))
    return RaidOptions(scenario=suited, fought="plans")


def _ask_about_every_bribe(game):
    """A standing order that chance seldom gives, and without which two of Fandonia's prompts never open."""
    for secrets in game.table.state.secrets.values():
        secrets.bribe = StandingBribe(to="ask")


def _rests_of_one_game(rules, seed):
    """For each kind, how long the game went on after its last such rest, and that rest. Odd seeds play at random."""
    rng, last, rests = Random(seed), {}, []
    players = rng.choice(rules.players[:4])

    def watch(game):
        if rules.key == "fandonia" and seed % 4 == 1:
            _ask_about_every_bribe(game)
        rests.append((game.setup, game.dump(), game.table.dice.count))
        last.update(dict.fromkeys(kinds_of_rest(game), len(rests) - 1))

    if rules.key == "throne-war" and seed == 0:
        options, tables = _imported_bids(rules, players)
    elif rules.key == "regalia-raid" and seed == 0:
        players, options, tables = 2, _by_plans(), None
    else:
        options, tables = rules.random_options(players, rng), None
    playout = Playout(rules, seed, players, bool(seed % 2), options, tables, checks=False, watch=watch).play()
    found = {
        kind: (len(rests) - place, (*rests[place], playout.game.table.dice.secret)) for kind, place in last.items()
    }
    return found, playout.events


def find_saves(rules):
    """Of each kind, the save nearest to its game's end, so that finishing them all is quick."""
    best, events = {}, {}
    for seed in range(MOST_GAMES):
        found, told = _rests_of_one_game(rules, seed)
        best |= {kind: rest for kind, rest in found.items() if kind not in best or rest[0] < best[kind][0]}
        events |= {event.kind: event.model_dump(mode="json") for event in told if event.kind}
        if seed >= FEWEST_GAMES and asking_steps(rules) <= set(best):
            break
    else:
        raise AssertionError(f"No game of {rules.name} came to {asking_steps(rules) - set(best)}.")
    saves, covered = [], set()
    for kind, (_, (setup, snapshot, draws, secret)) in sorted(best.items(), key=lambda each: -each[1][0]):
        if kind not in covered:
            game = Game.load(setup, snapshot, Dice(secret, draws))
            saves.append({"name": kind, "kinds": sorted(kinds_of_rest(game)), **save_of(game)})
            covered |= kinds_of_rest(game)
    return {"version": rules.version, "saves": saves, "events": list(events.values())}
