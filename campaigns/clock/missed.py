"""Reminders, missed deadlines, and seats whose players are away."""

from collections.abc import Collection, Sequence

from django.urls import reverse

from accounts import server
from accounts.limits import Limit, Limited
from accounts.models import Person
from campaigns import hooks
from campaigns.clock.controls import go_on_if_able, pause
from campaigns.clock.due import everyone_is_away, is_played_at_once, overdue
from campaigns.clock.standing import own_move
from campaigns.clock.waiting_again import wait_for_returner
from campaigns.deadlines import allow, in_groups, set_deadline
from campaigns.draft import CLOCK, Actor, Draft
from campaigns.gms import gm_to_tell_about
from campaigns.hours import HOUR
from campaigns.lobby import Refused
from campaigns.models import OnMiss, Prompt, Seat, Status
from campaigns.models.people import MISSES_TO_BE_AWAY
from campaigns.notices import notify, tell
from tabletop.battles import waiting_battles
from tabletop.offers import Move

CHASINGS = Limit("chasings", 1, 3600, "A player can be reminded once an hour.")


def send_reminders(draft: Draft) -> None:
    for prompt in draft.prompts.values():
        if prompt.awaited and prompt.remind_at and prompt.remind_at <= draft.now:
            prompt.remind_at, draft.touched = None, True
            if prompt.person_id and prompt.deadline and prompt.deadline > draft.now:
                notify(draft, prompt.person_id, "reminder")


def chase(draft: Draft, seat: Seat, gm: Person, awaited: Collection[str]) -> None:
    """The GM's own reminder. `awaited` has the seats that this GM knows to owe a decision."""
    if seat.person_id is None or seat.key not in awaited:
        raise Refused(f"The game isn’t waiting for {seat.name}.")
    for why_not in hooks.WHY_NO_REMINDER:
        if reason := why_not(seat):
            raise Refused(f"No reminder was sent. {reason} Reach them some other way.")
    try:
        CHASINGS.spend(seat.pk)
    except Limited as limited:
        raise Refused(str(limited)) from None
    notify(draft, seat.person_id, "reminder", by=gm.name)


def play_away_seats(draft: Draft) -> None:
    for prompt in list(draft.prompts.values()):
        if prompt.key in draft.prompts and is_played_at_once(draft, prompt) and (found := _stand_in(draft, prompt)):
            _play(draft, CLOCK, prompt, *found)


def keep_deadlines(draft: Draft) -> None:
    counted: set[str] = set()
    _keep_battle_dates(draft)
    for group in in_groups(overdue(draft)):
        if draft.campaign.late_hours and group[0].hours is None and not all(prompt.late for prompt in group):
            _give_grace(draft, group)
            continue
        for prompt in group:
            if prompt.key in draft.prompts and (found := _stand_in(draft, prompt)):
                _miss(draft, prompt, *found, counted)
    if overdue(draft):
        pause(draft, CLOCK, "A deadline passed on a decision that has no default. The campaign waits for it.")
    elif any(seat.away and seat.key in counted for seat in draft.seats) and everyone_is_away(draft):
        pause(draft, CLOCK, "Everyone is away. The campaign waits until somebody is back.")


def _keep_battle_dates(draft: Draft) -> None:
    """Nobody is counted as having missed one. The default is the quick way, unless a result has been entered."""
    passed = {prompt.key for prompt in overdue(draft)}
    for battle in waiting_battles(draft.game):
        prompt = draft.prompts.get(battle.prompt) if battle.prompt in passed else None
        if prompt and prompt.hours is None:
            # It began under 1.0.0, with only a turn's deadline. Committing this note gives it its date.
            set_deadline(draft, prompt, None)
            draft.note(CLOCK, f"{battle.fixture.order.name} is given longer. The fixtures have its date.")
        elif prompt:
            draft.note(CLOCK, f"{battle.fixture.order.name}: its date has passed.")
            draft.play(CLOCK, battle.prompt, draft.game.default(battle.prompt) or battle.step.lapse())


def let_the_bot_decide(draft: Draft, gm: Actor) -> None:
    """The GM's way past an overdue decision that has no default."""
    for prompt in overdue(draft):
        playable = prompt.key in draft.prompts and draft.seat(prompt.seat)
        if playable and (move := draft.game.suggest(draft.game.ask(prompt.key))):
            name = draft.game.table.name(prompt.seat)
            draft.note(gm, f"The GM let the bot decide for {name}: {prompt.title}.", _audience(prompt))
            _play(draft, CLOCK, prompt, move, "the bot’s move")
    go_on_if_able(draft, gm, "The campaign goes on.")


def heard_from(draft: Draft, person: Person) -> None:
    """Someone has moved, or has said that they are back."""
    seat = next((seat for seat in draft.seats if seat.person_id == person.pk), None)
    if seat and (seat.misses or seat.secret_misses or seat.away or seat.played_in_a_row):
        was_away, was_absent, draft.touched = seat.away, seat.absent, True
        seat.forgive()
        if was_away and draft.campaign.status != Status.FINISHED:
            draft.note(CLOCK, f"{seat.name} is back.")
        if was_absent and draft.campaign.status != Status.FINISHED:
            wait_for_returner(draft, seat, in_public=was_away)
    if draft.campaign.paused_by_clock and not everyone_is_away(draft):
        go_on_if_able(draft, CLOCK, "What the campaign waited for has come, and it goes on.")


def _audience(prompt: Prompt) -> list[str] | None:
    return [prompt.seat] if prompt.discreet else None


def _give_grace(draft: Draft, late: Sequence[Prompt]) -> None:
    ends = allow(draft, late, draft.now, HOUR * draft.campaign.late_hours)
    for prompt in next(group for group in in_groups(draft.prompts.values()) if any(each is late[0] for each in group)):
        set_deadline(draft, prompt, ends)
    for prompt in late:
        prompt.late, prompt.remind_at = True, None
        name = draft.game.table.name(prompt.seat)
        draft.note(CLOCK, f"{name} is late, and is given grace: {prompt.title}.", _audience(prompt))
        if prompt.person_id:
            notify(draft, prompt.person_id, "reminder", late=True)


def _stand_in(draft: Draft, prompt: Prompt) -> tuple[Move, str] | None:
    """The move for someone who hasn't come, and words for it. Where there is no default, only their own will do."""
    if own := own_move(draft, prompt):
        return own
    default = draft.game.default(prompt.key)
    by_bot = default and draft.campaign.on_miss == OnMiss.BOT and draft.seat(prompt.seat)
    if by_bot and (move := draft.game.suggest(draft.game.ask(prompt.key))):
        return move, "the bot’s move"
    return (default, "the default") if default else None


def _play(draft: Draft, actor: Actor, prompt: Prompt, move: Move, words: str) -> None:
    # Only the seat hears what was played: "the default" would give a sealed order away.
    name = draft.game.table.name(prompt.seat)
    # A GM who doesn't play hears it too, and may not be allowed to read the order.
    words = "an order" if draft.campaign.blind and prompt.window else words
    draft.note(actor, f"{prompt.title}: {words} was played for {name}.", [prompt.seat])
    draft.play(actor, prompt.key, move.model_copy(update={"final": True}))
    if seat := draft.seat(prompt.seat):
        again = any(each.awaited and each.seat == seat.key and not each.window for each in draft.prompts.values())
        seat.played_in_a_row = seat.played_in_a_row + 1 if again else 0


def _miss(draft: Draft, prompt: Prompt, move: Move, words: str, counted: set[str]) -> None:
    if prompt.hours is not None:
        draft.note(CLOCK, "The time for the GM’s review is over, and the orders are released.")
        return draft.play(CLOCK, prompt.key, move)
    seat, saved = draft.seat(prompt.seat), draft.game.ask(prompt.key).order
    if not saved:
        name = draft.game.table.name(prompt.seat)
        draft.note(CLOCK, f"{name} missed the deadline: {prompt.title}.", _audience(prompt))
    _play(draft, CLOCK, prompt, move, words)
    text = f"The deadline for “{prompt.title}” passed, so {words} was played for you."
    if seat and not (seat.away or saved or seat.key in counted or draft.game.outcome):
        counted.add(seat.key)
        # Being away is public, so it can't follow from a decision that was secret.
        seat.secret_misses += prompt.discreet
        seat.misses += not prompt.discreet
        if seat.misses >= MISSES_TO_BE_AWAY:
            return _go_away(draft, seat, text)
        if seat.absent:
            if draft.campaign.moderated:
                _tell_gm(draft, seat, "Unknown to the others, its secret decisions are made for it")
            text += f" Your secret decisions are now made for you, until you {_ways_back(draft)}"
        else:
            text += " If you miss the next one too, the game will stop waiting for you until you come back."
    if prompt.person_id:
        tell(draft, prompt.person_id, f"missed:{prompt.key}", "You missed a deadline", text)


def _ways_back(draft: Draft) -> str:
    return f"make any move, or press “I’m back” at {server.absolute(draft.campaign.get_absolute_url())}"


def _go_away(draft: Draft, seat: Seat, what_happened: str) -> None:
    seat.away = True
    draft.note(CLOCK, f"{seat.name} has missed two deadlines in a row, and is away: the game won’t wait for them.")
    if seat.person_id:
        text = (
            f"{what_happened} That is two in a row, so your seat is marked away, and the game moves for you without "
            f"waiting. The seat is still yours: {_ways_back(draft)}"
        )
        tell(draft, seat.person_id, "away", "Your seat is marked away", text)
    _tell_gm(draft, seat, "The game moves for it without waiting,")


def _tell_gm(draft: Draft, seat: Seat, what_now: str) -> None:
    campaign = draft.campaign
    if gm := gm_to_tell_about(campaign, seat.person_id):
        page = server.absolute(reverse("manage", args=[campaign.pk]))
        text = (
            f"The seat of {seat.name} has missed two deadlines in a row. {what_now} until its player comes back. "
            f"You can invite a substitute, or hand it to a bot, at {page}"
        )
        tell(draft, gm, f"away:{seat.key}", f"{seat.name} is away", text)
