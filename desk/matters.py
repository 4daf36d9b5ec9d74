"""What needs a GM, across all their campaigns. Each kind is one query, and no game is opened."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from enum import IntEnum, auto
from uuid import UUID

from django.db.models import Count, F, Max, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.text import Truncator

from accounts.models import Person
from campaigns.clock.due import held_among, late_among
from campaigns.clock.wording import counted
from campaigns.models import Campaign, Hold, Job, Prompt, Seat, Status
from club import admitting
from members.resigning import substitutes_wanted
from moderation import reporting
from postal import health, holds
from postal.models import Subscription
from postal.outbox import SEND
from prose.text import excerpt
from rulings import petitions
from tabletop.seats import GM

NEVER = datetime.max.replace(tzinfo=UTC)
Campaigns = Mapping[UUID, Campaign]
Prompts = Mapping[Campaign, list[Prompt]]


class Kind(IntEnum):
    """The most urgent first: what has stopped a game, what holds one up, and then what may come to."""

    FAILED = auto()
    MAIL = auto()
    HELD = auto()
    STOPPED = auto()
    DECISION = auto()
    REPORT = auto()
    PETITION = auto()
    BOUNCED = auto()
    LATE = auto()
    APPLICATION = auto()
    EMPTY = auto()
    AWAY = auto()
    MISSED = auto()


@dataclass(frozen=True)
class Matter:
    """`timing` leads up to `at`, as in "Due". With `posts`, `url` takes a POST. The server's have no `campaign`."""

    kind: Kind
    campaign: Campaign | None
    title: str
    detail: str
    action: str
    url: str
    timing: str = ""
    at: datetime | None = None
    posts: bool = False

    @property
    def place(self) -> str:
        return self.campaign.name if self.campaign else "This server"

    @property
    def pressing(self) -> bool:
        return self.kind <= Kind.DECISION


# What else needs an owner. `regnal/wiring.py` lists them.
FOR_OWNERS: list[Callable[[], Iterable[Matter]]] = []


def run_by(person: Person | UUID) -> QuerySet[Campaign]:
    """As the GM or as a co-GM. A battle counts only while it is being fought."""
    run = Campaign.objects.filter(Q(gm=person) | Q(members__co_gm=True), members__person=person)
    return run.exclude(parent__isnull=False, status=Status.FINISHED).defer("snapshot")


def matters_of(person: Person, campaigns: Campaigns) -> list[Matter]:
    if not (campaigns or person.is_superuser):
        return []
    in_play = {pk: each for pk, each in campaigns.items() if each.status in (Status.RUNNING, Status.PAUSED)}
    unfinished = {pk: each for pk, each in campaigns.items() if each.status != Status.FINISHED}
    seats = list(Seat.objects.filter(campaign__in=in_play))
    others = [seat for seat in seats if not (seat.bot or seat.retired or seat.person_id == person.pk)]
    prompts = _known_prompts(person, in_play)
    found = [
        *(owners_matters() if person.is_superuser else _mailbox(in_play)),
        *_holds(prompts),
        *_failures(campaigns),
        *_stopped(in_play, seats),
        *_prompts(prompts, others),
        *_petitions(in_play, seats),
        *_reports(campaigns),
        *_bounces(unfinished),
        *_applications(unfinished),
        *_resignations(in_play),
        *_absences(in_play, [seat for seat in others if not in_play[seat.campaign_id].parent_id]),
    ]
    return sorted(found, key=lambda each: (each.kind, each.at or NEVER, each.place, each.title))


def _known_prompts(person: Person, campaigns: Campaigns) -> Prompts:
    """A GM is never seated where `moderated` is true, so it says whether they may know of another's discreet prompt."""
    known = defaultdict(list)
    for prompt in Prompt.objects.filter(campaign__in=campaigns):
        campaign = campaigns[prompt.campaign_id]
        if campaign.moderated or not prompt.discreet or prompt.seat == GM or prompt.person_id == person.pk:
            known[campaign].append(prompt)
    return known


def _manage(campaign: Campaign, panel: str) -> str:
    return f"{reverse('manage', args=[campaign.pk])}#{panel}"


def _failures(campaigns: Campaigns) -> Iterator[Matter]:
    """One for a campaign: how many letters are stuck could tell a GM who plays how many people are asked in secret."""
    failing = Job.objects.filter(campaign__in=campaigns, failures__gt=0).values_list("campaign")
    for pk, times, others in failing.annotate(Max("failures"), others=Count("pk", filter=~Q(kind=SEND))):
        title = "The server’s work has failed" if others else "Letters aren’t going out"
        how_often = "once" if times == 1 else f"{times} times"
        detail = f"{'It' if others else 'Sending'} has failed {how_often}. Nothing is lost, and it is tried again."
        url = reverse("manage-action", args=[pk, "retry"])
        yield Matter(Kind.FAILED, campaigns[pk], title, detail, "Try it now", url, posts=True)


def _mailbox(campaigns: Campaigns) -> Iterator[Matter]:
    if campaigns and (state := holds.failing_mailbox()):
        detail = "No deadline is missed until they can be. Ask the server’s owner to mend it: their desk says how."
        yield Matter(Kind.MAIL, None, "Replies can’t be read", detail, "", "", "Since", state.failing_since)


def owners_matters() -> Iterator[Matter]:
    """An owner has no sight of others' campaigns, so those that wait are only counted."""
    for source in FOR_OWNERS:
        yield from source()
    url = reverse("postal:setup")
    for trouble in health.troubles():
        yield Matter(Kind.MAIL, None, "The mail needs mending", trouble, "Open the mail settings", url)
    held = holds.held_clocks(secret_too=False)
    for reason in Hold:
        if waiting := [each for each in held if each.reason == reason]:
            title = f"The clock is waiting in {counted(len(waiting), 'campaign')}"
            detail = f"That is because {reason.label}. It goes on by itself once that is mended."
            yield Matter(Kind.HELD, None, title, detail, "Open the mail settings", url, "Since", waiting[0].since)


def _holds(prompts: Prompts) -> Iterator[Matter]:
    for campaign, known in prompts.items():
        for reason in Hold:
            if not campaign.paused_at and any(prompt.held == reason for prompt in known):
                detail = f"That is because {reason.label}. Nobody misses a deadline meanwhile."
                url = _manage(campaign, "clock")
                yield Matter(Kind.HELD, campaign, "The clock is waiting", detail, "See the clock", url)


def _stopped(campaigns: Campaigns, seats: list[Seat]) -> Iterator[Matter]:
    attended = {seat.campaign_id for seat in seats if not (seat.bot or seat.retired or seat.away)}
    for each in campaigns.values():
        if each.paused_by_clock:
            detail = "The game can’t go on without an overdue decision." if each.pk in attended else "Everyone is away."
            url = _manage(each, "clock")
            yield Matter(
                Kind.STOPPED, each, "The clock has stopped", detail, "Start it again", url, "Since", each.paused_at
            )


def _prompts(prompts: Prompts, seats: list[Seat]) -> Iterator[Matter]:
    names, now = {(seat.campaign_id, seat.key): seat.name for seat in seats}, timezone.now()
    for campaign, known in prompts.items():
        late, held = late_among(known, campaign.paused_at or now), held_among(known)
        for prompt in known:
            due = None if campaign.paused_at or prompt.key in held else prompt.deadline
            name = names.get((campaign.pk, prompt.seat))
            if prompt.seat == GM and prompt.awaited:
                review, url = prompt.title.startswith("Review: "), f"{campaign.get_absolute_url()}#{prompt.key}"
                detail = "The orders are locked until you release them." if review else "This is the GM’s to decide."
                action = "Review them" if review else "Decide"
                yield Matter(Kind.DECISION, campaign, prompt.title, detail, action, url, "Due", due)
            elif name and prompt in late:
                detail, url = f"The game waits for “{prompt.title}”.", _manage(campaign, f"sitter-{prompt.seat}")
                yield Matter(Kind.LATE, campaign, f"{name} is late", detail, "Chase or replace", url, "Due", due)


def _petitions(campaigns: Campaigns, seats: list[Seat]) -> Iterator[Matter]:
    names = {(seat.campaign_id, seat.key): seat.name for seat in seats}
    for each in petitions.waiting(campaigns):
        title = f"A petition from {names.get((each.campaign_id, each.seat), 'a player')}"
        detail = f"“{Truncator(excerpt(each.text) if each.markdown else each.text).chars(140)}”"
        url = reverse("answer-petition", args=[each.campaign_id, each.slug])
        yield Matter(Kind.PETITION, campaigns[each.campaign_id], title, detail, "Answer it", url, "Sent", each.at)


def _reports(campaigns: Campaigns) -> Iterator[Matter]:
    reports = reporting.waiting(to_owner=False).filter(campaign__in=campaigns)
    for pk, count in reports.order_by().values_list("campaign").annotate(Count("pk")):
        title, url = f"{counted(count, 'reported post')} to read", reverse("order", args=[pk])
        yield Matter(Kind.REPORT, campaigns[pk], title, "A member has asked you to look.", "Read", url)


def _bounces(campaigns: Campaigns) -> Iterator[Matter]:
    """With no time: that would say when a letter was written."""
    bounced = Subscription.objects.filter(campaign__in=campaigns, person__memberships__campaign=F("campaign"))
    for each in bounced.exclude(bounced=None).select_related("person"):
        campaign, title = campaigns[each.campaign_id], f"Mail to {each.person.name} bounced"
        url = _manage(campaign, "mail-troubles") if campaign.started else campaign.get_absolute_url()
        yield Matter(Kind.BOUNCED, campaign, title, f"Their mail server said: “{each.bounce_reason}”", "Mend it", url)


def _applications(campaigns: Campaigns) -> Iterator[Matter]:
    for each in admitting.waiting(list(campaigns)):
        campaign = campaigns[each.campaign_id]
        title = f"{each.person.name} asks for {f'the seat of {each.call.seat.name}' if each.call else 'a seat'}"
        url = _manage(campaign, "applications") if each.call else f"{campaign.get_absolute_url()}#applications"
        yield Matter(
            Kind.APPLICATION, campaign, title, Truncator(each.words).chars(120), "Answer", url, "Since", each.at
        )


def _resignations(campaigns: Campaigns) -> Iterator[Matter]:
    for each in substitutes_wanted(list(campaigns)):
        campaign, title = campaigns[each.campaign_id], f"The player of {each.seat.name} has resigned"
        url = _manage(campaign, f"sitter-{each.seat.key}")
        yield Matter(Kind.EMPTY, campaign, title, "A bot plays the seat.", "Find a substitute", url, "Since", each.at)


def _absences(campaigns: Campaigns, seats: list[Seat]) -> Iterator[Matter]:
    for seat in seats:
        campaign = campaigns[seat.campaign_id]
        if seat.empty:
            kind, title, detail = Kind.EMPTY, f"The seat of {seat.name} is empty", "Nobody makes its moves."
        elif seat.absent if campaign.moderated else seat.away:
            kind, title, detail = Kind.AWAY, f"{seat.name} is away", "They have missed two deadlines in a row."
        elif seat.misses or (campaign.moderated and seat.secret_misses):
            kind, title, detail = Kind.MISSED, f"{seat.name} missed a deadline", "After one more, they are away."
        else:
            continue
        action = "See the seat" if kind == Kind.MISSED else "Find a substitute"
        yield Matter(kind, campaign, title, detail, action, _manage(campaign, f"sitter-{seat.key}"))
