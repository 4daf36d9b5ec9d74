"""From the commands in a reply to moves on prompts."""

import logging
from dataclasses import dataclass, replace
from functools import partial

from campaigns import game_cache, storage
from campaigns.visit import Visit
from postal.composing import command_for
from postal.hosts import one_line
from postal.replies.objections import mistakes
from tabletop.commands import Command, Problem
from tabletop.commands.joining import Clash, joined
from tabletop.errors import Illegal, PromptClosed
from tabletop.fields import is_blank
from tabletop.game import Game
from tabletop.offers import Ask, Caution, Move, Offer
from tabletop.sealing import salvage

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Play:
    ask: Ask
    move: Move
    line: int
    text: str
    warnings: tuple[Caution, ...] = ()

    def problem(self, message: str, suggestion: str = "") -> Problem:
        return Problem(self.line, self.text, message, suggestion)


def offers_to(visit: Visit) -> list[Offer]:
    return [offer for ask in visit.asks for offer in ask.offers]


def plays_for(visit: Visit, commands: list[Command], text: str) -> list[Play]:
    """A second command for a prompt goes to another that takes it, or else joins the first. It never replaces it."""
    asks, lines = [ask for ask in visit.asks for _ in ask.offers], text.splitlines()
    plays: list[Play] = []
    for command in commands:
        typed = one_line("".join(lines[command.line - 1 : command.line]), 80)
        play = Play(asks[command.index], command.move, command.line, typed)
        taken = [each.ask.prompt for each in plays]
        if play.ask.free or play.ask.prompt not in taken:
            plays.append(play)
        elif other := next((ask for ask in visit.asks if ask.prompt not in taken and _takes(ask, play.move)), None):
            plays.append(replace(play, ask=other))
        else:
            first = taken.index(play.ask.prompt)
            plays[first] = _joined(visit, plays[first], play)
    return plays


def _takes(ask: Ask, move: Move) -> bool:
    try:
        ask.offer(move.verb).clean(move)
    except Illegal:
        return False
    return not ask.free


def _joined(visit: Visit, first: Play, second: Play) -> Play:
    try:
        move = joined(first.ask.offer(first.move.verb), first.move, second.move)
    except Clash:
        message = f"Line {first.line} already answers “{first.ask.title}”, in another way. Send only one of them."
        raise mistakes([second.problem(message, command_for(visit, second.ask, second.move))]) from None
    return replace(second, move=move)


def rehearse(visit: Visit, plays: list[Play]) -> list[Play]:
    """Play the moves on a copy that is thrown away, to learn which line the rules refuse, and each one's warnings."""
    rehearsed = []
    game = game_cache.game_of(visit.campaign).fork(storage.dice_of(visit.campaign))
    for play in plays:
        draws = game.table.dice.count
        try:
            game.check(play.ask.prompt, play.move)
        except Illegal as illegal:
            raise mistakes([play.problem(str(illegal), _nearest(visit, game, play))]) from None
        except PromptClosed:
            raise mistakes([play.problem("An earlier line of your letter closes this decision.")]) from None
        rehearsed.append(replace(play, warnings=_warnings(visit, game, play)))
        if play is plays[-1]:
            break
        game.play(play.ask.prompt, play.move)
        # Otherwise a later line could fail because of the dice, and tell of a roll that hadn't been kept.
        if game.table.dice.count != draws:
            raise mistakes([play.problem("This rolls the dice, so it must be the last command in its letter.")])
    return rehearsed


def _warnings(visit: Visit, game: Game, play: Play) -> tuple[Caution, ...]:
    """Those of the page's preview, from the seat's view after the letter's earlier lines."""
    preview = visit.hosted.previews.get(play.move.verb)
    if preview is None:
        return ()
    view = (game.veiled() if visit.blindfolded else game).view(visit.viewer)
    try:
        return tuple(preview(view, play.ask.offer(play.move.verb).clean(play.move)).get("warnings", ()))
    except Exception:
        # A fault in a preview mustn't cost a player a legal move.
        log.exception("The preview of “%s” failed", play.move.verb)
        return ()


def _nearest(visit: Visit, game: Game, play: Play) -> str:
    """As much of the move as is legal, or else the bot's. Both come from the seat's view alone."""
    move, _ = salvage(play.move, partial(game.check, play.ask.prompt))
    if move is None or is_blank(move.args):
        move = game.suggest(game.ask(play.ask.prompt)) or move
    try:
        return command_for(visit, play.ask, move) if move else ""
    except Illegal:  # An earlier line made it possible, and that line wasn't kept.
        return ""
