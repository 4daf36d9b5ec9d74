"""The one door by which a post comes in, from the browser, the API or by mail."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID

from django.conf import settings
from django.db import transaction

from accounts.limits import limit_rows
from accounts.models import Person
from campaigns import hooks, notices, push
from campaigns.change import locked
from campaigns.draft import Actor, Draft
from campaigns.journal import Route
from campaigns.lobby import Refused
from campaigns.models import Status
from campaigns.moves import request_digest
from campaigns.visit import Visit
from tabletop.characters import Character
from tabletop.events import Event
from tabletop.seats import GM
from talk import blocking, illustrations, rolls, tables, threads, unread, whispers, writing
from talk.models import Post, Thread, Whisper
from talk.readers import names_of, readers, seats_in
from talk.whispers import Aside

MOST_POSTS_A_MINUTE = 20


class CastGrew(Refused):
    """The post would reach someone whom its writer didn't know to be there."""

    def __init__(self, newcomers: str, cast: str) -> None:
        super().__init__(f"This scene now includes {newcomers}. Send it again if they may read it.")
        self.cast = cast


def post(
    thread: Thread,
    person: Person,
    text: str,
    key: str | None,
    route: Route = "web",
    *,
    voice: Character | None = None,
    ooc: bool = False,
    asides: Sequence[Aside] = (),
    cast: str | None = None,
) -> Post:
    """Add a post, make its rolls, and queue a `talk` notice for each other reader: all of that, or none.

    `voice` comes from `talk.voices`. `cast` is the audience that the writer was shown, if not the thread's as given.
    The same `key` from the same person in the same thread gives the first post again, and does nothing. Raises
    `Http404` for someone who can't read the thread, and `Refused` and `Limited`, whose words are for the writer.
    """
    digest = request_digest(person, key)
    cast = thread.audience if cast is None else cast
    if asides and not writing.printable(text):
        raise Refused(whispers.ALONE)
    text = writing.tidy(text)
    whispers.refuse_typed_whisper(text)
    requests = writing.rolls_asked(text)
    with threads.held(thread, person) as (draft, thread):
        if digest and (earlier := thread.posts.filter(key=digest).first()):
            return earlier
        visit = Visit.of(thread.campaign_id, person)
        new = signed(visit, thread)
        _check_scene(visit, thread, cast)
        new.text, new.key, new.ooc = text, digest, ooc
        if voice and not ooc:
            new.voice, new.portrait = voice.name, voice.portrait
        whispered = [whispers.checked(visit, new, aside) for aside in whispers.few(asides)]
        blocking.check_thread(visit, thread)
        blocking.check_readers(visit, [key for each in whispered for key in each.keys])
        illustrations.show(visit, new, [text, *(each.text for each in whispered)])
        if requests:
            _roll(new, requests, Actor(route, person))
        if not ooc:
            thread.waiting = " ".join(each for each in thread.waiting.split() if each not in visit.answers_for)
        add(draft, new)
        Whisper.objects.bulk_create(whispered)
        unread.mark_read(thread, person, new.number)
    return new


def signed(visit: Visit, thread: Thread) -> Post:
    """The thread's next post, with nothing in it yet. The thread must be `held`."""
    if not visit.answers_for:
        raise Refused(threads.SPECTATORS)
    if reason := hooks.why_no_writing(visit.campaign, visit.person):
        raise Refused(reason)
    person, seat = visit.person, visit.seat.key if visit.seat else ""
    rule = f"You can make at most {MOST_POSTS_A_MINUTE} posts a minute."
    limit_rows(Post.objects.filter(author=person), "at", MOST_POSTS_A_MINUTE, timedelta(minutes=1), rule)
    return Post(thread=thread, number=thread.length + 1, author=person, name=person.name, seat=seat, by_gm=visit.is_gm)


def _check_scene(visit: Visit, thread: Thread, cast: str) -> None:
    if thread.closed:
        raise Refused("This scene is closed.")
    newcomers = [key for key in thread.keys if key not in cast.split()]
    if newcomers:
        raise CastGrew(names_of(newcomers, visit), thread.audience)


def _roll(new: Post, requests: list[rolls.Request], actor: Actor) -> None:
    with locked(new.thread.campaign_id, from_cache=True) as draft:
        campaign = draft.campaign
        if not campaign.started:
            raise Refused("The dice can be rolled once the campaign has started.")
        if campaign.status == Status.FINISHED:
            raise Refused("The campaign is over and its dice's secret is out, so a roll could be foreseen.")
        table, seat = draft.game.table, draft.seat(new.seat)
        told = [each.key for each in seats_in(new.thread, draft.seats, campaign.gm_id)]
        told += [GM] if GM in new.thread.keys else []
        shelf = tables.shelf_of(campaign) if any(request.on for request in requests) else []
        for request in requests:
            result = rolls.throw(request, table.dice, shelf)
            every = [result, *result.called]
            new.rolls.append(result.model_dump(mode="json"))
            event = Event(
                text=f"{seat.name if seat else 'The GM'} {result.text}",
                phase=table.phase,
                to=None if new.thread.is_public else told,
                seat=new.seat or None,
                working=[each.working for each in every],
                dice=[shown for each in every for shown in each.dice],
            )
            table.events.append(event)
        draft.write(actor, seat=new.seat or None)


def add(draft: Draft, new: Post) -> None:
    """Saves a `signed` post and its thread, and tells the thread's other readers."""
    thread = new.thread
    new.save()
    thread.length, thread.latest = new.number, new.at
    thread.save()
    audience = readers(thread)
    for reader in _to_tell(draft, thread, audience):
        if reader != new.author_id:
            notices.notify(draft, reader, "talk", str(new.pk), settings.REGNAL_MAIL_DELAY, post=str(new.pk))
    transaction.on_commit(lambda: push.nudge(draft.campaign.pk, audience))


def _to_tell(draft: Draft, thread: Thread, audience: list[UUID]) -> list[UUID]:
    """All of a campaign can watch its battles. Those who only watch aren't sent a battle's talk until they join in."""
    if not (draft.campaign.parent_id and thread.is_public):
        return audience
    taking_part = {seat.person_id for seat in draft.seats} | set(thread.posts.values_list("author", flat=True))
    return [reader for reader in audience if reader in taking_part]
