"""The step of every commit that keeps the battles' rows true to the game, and queues the work that follows."""

from django.db.models import Max

from battles import dates, members, tending
from battles.models import Battle, State
from campaigns import jobs, story
from campaigns.draft import Draft
from campaigns.models import Campaign, Status
from tabletop.battles import Replayable, Waiting, any_waiting, waiting_battles


def follow(draft: Draft) -> None:
    """A move makes a query here only if a battle waits, or did until now."""
    campaign = draft.campaign
    if campaign.parent_id:
        _follow_child(draft)
        return
    now_waits = bool(draft.entries) and any_waiting(draft.game.snapshot)
    if not (now_waits or campaign.has_battles):
        return
    only_moves = bool(draft.entries) and all(body.move for _, body in draft.entries)
    waited = any(columns.get("hours") for columns in draft.before.values())
    if now_waits or waited:
        _follow_fixtures(draft, only_moves)
    if any(body.back_to for _, body in draft.entries):
        _mark_undone(campaign)
    if not only_moves:
        draft.jobs.append(jobs.job(members.FOLLOW, campaign, "", draft.now))


def _follow_fixtures(draft: Draft, only_moves: bool) -> None:
    rows = {row.key: row for row in Battle.objects.filter(campaign=draft.campaign, state=State.WAITING)}
    for waiting in waiting_battles(draft.game):
        known = rows.pop(waiting.fixture.key, None)
        battle = known or _open(draft, waiting)
        dates.keep(draft, battle, draft.prompts[waiting.prompt])
        if not (known and only_moves):
            _tend(draft, battle)
    for battle in rows.values():
        _close(draft, battle)
        _tend(draft, battle)


def _open(draft: Draft, waiting: Waiting) -> Battle:
    campaign, fixture, order = draft.campaign, waiting.fixture, waiting.fixture.order
    if not campaign.has_battles:
        campaign.has_battles = True
        Campaign.objects.filter(pk=campaign.pk).update(has_battles=True)
    return Battle.objects.create(
        campaign=campaign,
        number=campaign.battles.aggregate(last=Max("number", default=0))["last"] + 1,
        key=fixture.key,
        way=fixture.way,
        name=order.name[:200],
        armies=f"{order.attackers.name} against {order.defenders.name}"[:200],
    )


def _close(draft: Draft, battle: Battle) -> None:
    battle.state, battle.closed_seq = State.CALLED_OFF, draft.campaign.seq
    for _, body in draft.entries:
        if body.move and body.prompt == battle.prompt:
            replays = [fact.fixture for fact in map(Replayable.of, body.events) if fact]
            battle.state = State.FOUGHT if battle.key in replays else State.SETTLED
            battle.closed_seq = body.seq
    battle.save(update_fields=["state", "closed_seq"])


def _mark_undone(campaign: Campaign) -> None:
    """A rewind to an entry that had been undone makes its battles stand again."""
    gone = story.undone(campaign)
    for battle in campaign.battles.exclude(state=State.WAITING):
        if battle.undone != (battle.closed_seq in gone):
            Battle.objects.filter(pk=battle.pk).update(undone=not battle.undone)


def _tend(draft: Draft, battle: Battle) -> None:
    if battle.has_a_game:
        draft.jobs.append(tending.job_for(battle, draft.now))


def _follow_child(draft: Draft) -> None:
    child, was = draft.campaign, draft.before[draft.campaign]["status"]
    if was == Status.LOBBY:
        return
    by_a_person = any(body.actor for _, body in draft.entries)
    resigned = [seat.key for seat in draft.seats if by_a_person and seat.bot and not draft.before[seat]["bot"]]
    if resigned or child.status != was:
        battle = Battle.objects.get(child=child)
        for key in resigned:
            battle.seats.pop(key, None)
        battle.save(update_fields=["seats"])
        draft.jobs.append(tending.job_for(battle, draft.now))
        if child.status == Status.FINISHED:
            # A change of members may have come just too late for the job above.
            draft.jobs.append(jobs.job(members.FOLLOW, battle.campaign, "", draft.now))
