"""What the clock needs to know of the post: whose letters are stuck, and whether replies can be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts import server
from campaigns.change import change
from campaigns.clock import holds
from campaigns.journal import REWIND
from campaigns.models import Campaign, Hold, Job, Member, Prompt, Seat, Status
from campaigns.notices import NOTICE
from postal import mailbox, outbox, webhook_state
from postal.models import Arrival, Letter, Mailbox, State, Subscription

# The letters that first tell someone of a decision, and all those that set one out.
FIRST_WORD = ("turn", "briefing", REWIND)
ANY_WORD = (*FIRST_WORD, "reminder", "digest")
# A reader's letters about an open decision are among their latest.
MOST_LETTERS = 200


@dataclass(frozen=True)
class HeldClock:
    campaign: Campaign
    reason: Hold
    since: datetime

    @property
    def why(self) -> str:
        return str(self.reason.label)


def held_clocks(secret_too: bool = True) -> list[HeldClock]:
    """One for each campaign and reason, the oldest first."""
    prompts = Prompt.objects.filter(campaign__status=Status.RUNNING).exclude(held="")
    if not secret_too:
        prompts = prompts.filter(discreet=False)
    found: dict[tuple[Campaign, str], HeldClock] = {}
    for prompt in prompts.select_related("campaign").defer("campaign__snapshot").order_by("deadline"):
        # A round that waits only to lock may have no deadline, or one that is still to come.
        passed = prompt.deadline if prompt.deadline and prompt.deadline <= timezone.now() else None
        held = HeldClock(prompt.campaign, Hold(prompt.held), passed or prompt.ordered or prompt.opened)
        found.setdefault((prompt.campaign, prompt.held), held)
    return sorted(found.values(), key=lambda held: held.since)


def failing_mailbox() -> Mailbox | None:
    """The mailbox or the webhook by which replies come, if it failed at the last try."""
    if not Mailbox.objects.exclude(failing_since=None).exists():
        return None
    state = mailbox.current()
    return state if state and state.failing_since else webhook_state.failing()


def untold(campaign: Campaign, prompts: Sequence[Prompt]) -> set[str]:
    """The prompts whose players are still to hear of them. A letter that bounced, or isn't wanted, holds nothing."""
    if not server.sends_mail():
        prompts = [prompt for prompt in prompts if outbox.counts_on_mail(campaign.pk, prompt.person_id)]
    return {prompt.key for prompt in prompts if _is_untold(prompt)}


def _is_untold(prompt: Prompt) -> bool:
    # Or an address that puts off each letter until it bounces would hold the table with one reminder after another.
    if _letters_about(prompt, State.BOUNCED):
        return False
    if any(_is_refusal(letter) for letter in _letters_about(prompt, State.WAITING)):
        return True
    if _has_seen(prompt) or any(letter.about in ANY_WORD for letter in _letters_about(prompt, State.SENT)):
        return False
    # In this order: a notice's job goes only once its letter is written.
    return _is_unwritten(prompt) or any(letter.about in ANY_WORD for letter in _letters_about(prompt, State.WAITING))


def _theirs(prompt: Prompt) -> QuerySet[Letter]:
    return Letter.objects.filter(campaign=prompt.campaign_id, person=prompt.person_id)


def _letters_about(prompt: Prompt, state: State) -> list[Letter]:
    letters = _theirs(prompt).filter(state=state).only("about", "asked", "details").order_by("-pk")
    return [letter for letter in letters[:MOST_LETTERS] if prompt.key in letter.asked]


def _is_refusal(letter: Letter) -> bool:
    """Until it arrives, the player takes it that their reply was played."""
    return letter.about == "answer" and "refusals" in letter.details


def _has_seen(prompt: Prompt) -> bool:
    member = Member.objects.filter(campaign=prompt.campaign_id, person=prompt.person_id)
    return member.filter(seen__gte=prompt.asked_at_seq).exists()


def _is_unwritten(prompt: Prompt) -> bool:
    notices = Job.objects.filter(campaign=prompt.campaign_id, kind=NOTICE, details__person=str(prompt.person_id))
    chosen = Subscription.choices(prompt.campaign_id, prompt.person_id)
    return any(job.details["about"] in FIRST_WORD and chosen.wants(job.details["about"]) for job in notices)


def start_the_turn_from_delivery(letter: Letter) -> None:
    """A letter that goes just before its deadline is no better than one that goes just after."""
    if letter.campaign_id is None or (delay := _delay(letter)) < timedelta(minutes=1):
        return
    asked = Prompt.objects.filter(campaign=letter.campaign_id, person=letter.person_id, key__in=list(letter.asked))
    keys = [prompt.key for prompt in asked.filter(awaited=True) if _was_news(letter, prompt)]
    if keys:
        change(letter.campaign_id, partial(holds.told_late, keys=keys, delay=delay))


def _delay(letter: Letter) -> timedelta:
    """How long ago it should have gone. A refusal was due when its reply reached the mailbox."""
    due = letter.written
    if _is_refusal(letter):
        replies = Arrival.objects.filter(campaign=letter.campaign_id, person=letter.person_id)
        due = replies.aggregate(latest=Max("reached"))["latest"] or due
    elif "due" in letter.details:
        due = datetime.fromisoformat(letter.details["due"])
    return timezone.now() - due


def _was_news(letter: Letter, prompt: Prompt) -> bool:
    if _is_refusal(letter):
        return True
    if letter.about not in FIRST_WORD or _has_seen(prompt):
        return False
    return not any(each.about in ANY_WORD and each.pk != letter.pk for each in _letters_about(prompt, State.SENT))


def why_no_reminder(seat: Seat) -> str:
    """Why a reminder wouldn't reach the seat's player now, if it wouldn't."""
    theirs = Subscription.choices(seat.campaign_id, seat.person_id)
    stuck = Letter.objects.filter(campaign=seat.campaign_id, person=seat.person_id, state=State.WAITING)
    if not server.sends_mail():
        return "This server sends no mail."
    if not theirs.wants("reminder"):
        return f"{seat.name} has turned off reminders by mail."
    if stuck.exclude(problem="").exists():
        return f"The mail server isn’t taking letters for {seat.name} just now."
    return ""
