"""The parts of a letter. Each is made from a `Visit`, so a letter holds only what its reader may know."""

import logging
from itertools import groupby, islice, takewhile

from django.urls import reverse
from django.utils.text import get_text_list

from accounts import server
from campaigns import journal
from campaigns.markup.writing import order_lines
from campaigns.models import Status
from campaigns.news import news_of
from campaigns.visit import Visit
from postal.briefing import briefing
from postal.content import PICTURE, Block, aside, code, heading, items, label, link, prose, warning, words
from postal.models import Letter
from tabletop.battles import Replayable
from tabletop.commands import LANGUAGE_HELP, command_help, example_command, write_command
from tabletop.events import Event
from tabletop.offers import Ask, Move, Offer, Order
from tabletop.sealing import SEALED
from tabletop.wording import ordinal

log = logging.getLogger(__name__)

MOST_EVENTS = 300
AWAY = "Your seat is marked away. Reply “back”, and the game will wait for you again."
INHERITED = "This order was sealed for your seat before you came. It is played unless you give another:"
TALK_HELP = "To talk, start a letter of its own with “say:” for the whole table, or “tell NAME:” or “tell GM:”."
THREAD_HELP = "To post in the same thread, reply to this letter, starting with “say:”. “tell NAME:” writes in private."
HOLIDAY_HELP = (
    "To keep your deadlines off some days, send a line like “holiday 4 May to 9 May”. “cancel holiday” calls it off."
)
VOTE_HELP = (
    "In a letter of its own, “vote pause”, “vote resume” or “vote end” calls a vote of the players, and “resign” "
    "hands your seat to a bot for good."
)
HAND_OVER_HELP = "In a letter of its own, “resign” hands the rest of this battle to a bot."
BATTLE_HELP = (
    "In a letter of its own, the GM can send “extend battle 1 by 7 days”, or “settle battle 1” to stop waiting for it."
)
PETITION_HELP = (
    "To ask the GM for a ruling, start a letter of its own with “petition:”, or with “open petition:” to let "
    "everyone read it. “withdraw petition” takes one back."
)


def letter_for(visit: Visit, about: str, title: str, blocks: list[Block]) -> Letter:
    letter = Letter(person=visit.person, campaign=visit.campaign, about=about, title=title[:200], asked=asked(visit))
    letter.blocks = blocks
    if PICTURE in blocks and server.sends_mail():
        letter.picture = str(visit.hosted.rules.picture(visit.view) or "")
    return letter


def asked(visit: Visit) -> dict[str, dict[str, object]]:
    return {
        ask.prompt: {"title": ask.title, "verbs": [offer.verb for offer in ask.offers]}
        for ask in visit.asks
        if not ask.free
    }


def owed(visit: Visit) -> list[Ask]:
    return [ask for ask in visit.asks if ask.awaited]


def titles(asks: list[Ask]) -> str:
    return get_text_list(list(dict.fromkeys(ask.title for ask in asks)), "and")


def wanted(visit: Visit) -> list[Block]:
    """What is wanted and by when, with a link to each decision."""
    blocks = [warning(AWAY)] if visit.seat and visit.seat.absent and server.reply_address() else []
    for ask in owed(visit):
        if deadline := visit.deadline_of(ask.prompt):
            blocks.append(words(f"{ask.title}: due by", at=deadline))
        else:
            blocks.append(words(f"{ask.title}: {_why_no_deadline(visit)}."))
        if ask.sent_back:
            blocks.append(warning(f"The GM sent your order back: {ask.sent_back}"))
        elif ask.order:
            blocks += [words(INHERITED), items(ask.order.lines or [ask.offer(ask.order.move.verb).label])]
        blocks.append(link("Decide on the web", prompt=ask.prompt))
    if owed(visit) and server.reply_address():
        blocks.append(aside("Or just reply to this letter. The commands are at its end."))
    return blocks


def _why_no_deadline(visit: Visit) -> str:
    if visit.campaign.paused_at:
        return "yours to decide, with the clock stopped"
    hold = visit.timetable.hold
    return f"the clock is waiting, because {hold.label}" if hold else "no deadline"


def headlines(visit: Visit) -> list[Block]:
    news = news_of(visit)
    title = "Since you last moved" if news.since else "So far"
    return [label(title), items([line.text for line in news.lines])] if news.lines and visit.seat else []


def scores(visit: Visit) -> list[Block]:
    standings = visit.hosted.rules.standings(visit.view)
    if standings is None:
        return []
    lines = [f"{ordinal(place)}: {score.name}, {score.points:g}" for place, score in standings.placed()]
    return [label(standings.unit), items(lines), *([aside(standings.tie_break)] if standings.tie_break else [])]


def story(visit: Visit, after: int, title: str = "What has happened") -> list[Block]:
    """The latest events since entry `after`. The journal is read backwards, and only until there are enough."""
    latest = journal.passages(visit.campaign, [visit.viewer], screen=visit.sight.of)
    since = takewhile(lambda passage: passage.seq > after, latest)
    backwards = (event for passage in since for event in reversed(passage.events) if event.kind != SEALED)
    events = list(islice(backwards, MOST_EVENTS + 1))[::-1]
    if not events:
        return []
    blocks = [heading(title)]
    if len(events) > MOST_EVENTS:
        blocks.append(link("The journal has what came before", reverse("journal", args=[visit.campaign.pk])))
    for phase, together in groupby(events[-MOST_EVENTS:], key=lambda event: event.phase):
        blocks += [label(phase)] if phase else []
        blocks += _with_prose([(lead_of(event), event.prose) for event in together], visit)
    for event in events[-MOST_EVENTS:]:
        if fought := Replayable.of(event):
            blocks.append(link(f"{event.lead} Watch it", reverse("battle", args=[visit.campaign.pk, fought.fixture])))
    return blocks


def lead_of(event: Event) -> str:
    return event.lead.rstrip() + " (private)" * (event.to is not None)


def _with_prose(lines: list[tuple[str, str]], reader: Visit | None = None) -> list[Block]:
    """A list, which breaks off for the Markdown that follows any of its lines."""
    blocks, listed = [], []
    for lead, written in lines:
        listed.append(lead.rstrip())
        if written:
            blocks += [items(listed), prose(written, reader) if reader else Block(kind="prose", text=written)]
            listed = []
    return [*blocks, items(listed)] if listed else blocks


def position(visit: Visit) -> list[Block]:
    if not visit.campaign.started:
        return [words("The campaign hasn't started yet. You will get a letter when it is your turn.")]
    blocks = [heading("The position"), PICTURE, items(visit.hosted.rules.summary(visit.view))]
    if visit.campaign.status == Status.PAUSED:
        blocks.append(words("The campaign is paused."))
    if visit.waiting_on:
        blocks.append(words(f"Waiting for {get_text_list([name_of(visit, key) for key in visit.waiting_on], 'and')}."))
    return [*blocks, *battles(visit)]


def battles(visit: Visit) -> list[Block]:
    """The fixtures: each battle that waits, with its number and its date."""
    if not visit.battles:
        return []
    numbers = dict(visit.campaign.battles.values_list("key", "number"))
    blocks = [label("Battles that the campaign waits for")]
    for each in visit.battles:
        what = f"Battle {numbers.get(each.fixture.key, '')}, {each.way}: {each.fixture.order.name}."
        blocks.append(
            words(f"{what} Unless it is fought, it is settled the quick way", at=each.date)
            if each.date
            else words(what)
        )
    blocks.append(link("The fixtures", reverse("fixtures", args=[visit.campaign.pk])))
    return [*blocks, aside(BATTLE_HELP)] if visit.is_gm and server.reply_address() else blocks


def name_of(visit: Visit, key: str) -> str:
    seat = visit.seats_by_key.get(key)
    return "you" if key in visit.answers_for else seat.name if seat else "the GM"


def sealed(ask: Ask, order: Order) -> list[Block]:
    return [
        words(f"Your order for {ask.title} is sealed{', and marked final' * order.move.final}."),
        *_with_prose(order_lines(ask, order) or [(ask.offer(order.move.verb).label, "")]),
        aside(f"Receipt: {order.receipt}"),
    ]


def orders(visit: Visit) -> list[Block]:
    """The reader's own sealed orders, and those that they are to review as GM."""
    blocks = [block for ask in visit.asks if ask.order and not ask.awaited for block in sealed(ask, ask.order)]
    if visit.kept_order:
        blocks += [words("Your order is locked, and counts once the others are in."), items(visit.kept_order)]
    for ask in visit.asks:
        for seat, order in ask.under_review.items():
            blocks += [label(f"To review: {name_of(visit, seat)}"), items(order.lines or ["Nothing."])]
    return [heading("Orders"), *blocks] if blocks else []


def command_for(visit: Visit, ask: Ask, move: Move) -> str:
    return write_command(ask.offer(move.verb), move, [offer for each in visit.asks for offer in each.offers])


def commands(visit: Visit, in_full: bool = False, ask_bot: bool = True, in_thread: bool = False) -> list[Block]:
    """Free actions are only listed, unless `in_full`. A bot can be slow, so isn't asked inside a transaction."""
    if not server.reply_address() and not in_full:
        return []
    blocks = [heading("What you can send")]
    for ask in visit.asks:
        blocks.append(label(ask.title))
        if ask.awaited and ask_bot and (example := _ready_example(visit, ask)):
            blocks += [words("This is ready to send, or to change:"), code(example)]
        if ask.free and not in_full:
            blocks += [code("\n".join(map(_in_brief, ask.offers))), aside("Send “help” to learn more of these.")]
        else:
            blocks += [code(command_help(offer, in_full)) for offer in ask.offers]
    if not visit.asks:
        blocks.append(words("There is no move for you to make just now."))
    leaving = HAND_OVER_HELP if visit.campaign.parent_id else VOTE_HELP
    playing = [aside(PETITION_HELP), aside(leaving)] if visit.seat and not visit.outcome else []
    playing += [aside(HOLIDAY_HELP)] if playing and visit.campaign.has_deadlines and visit.campaign.holiday_days else []
    return [*blocks, aside(" ".join(LANGUAGE_HELP.split())), aside(THREAD_HELP if in_thread else TALK_HELP), *playing]


def _in_brief(offer: Offer) -> str:
    example = example_command(offer) if offer.fields else ""
    return f"{offer.verb.replace('_', ' ')}: {offer.label}" + (f"\n  Example: {example}" if example else "")


def _ready_example(visit: Visit, ask: Ask) -> str:
    try:
        move = visit.suggest(ask)
        return command_for(visit, ask, move) if move else ""
    except Exception:
        # A bot's bug mustn't cost a player their turn letter. Each command's help has an example too.
        log.exception("The bot had no example for %s", ask.step)
        return ""


def whole_turn(visit: Visit, after: int, story_title: str = "What has happened", newcomer: bool = False) -> list[Block]:
    guide = [link(f"How to play {visit.hosted.name}", reverse("how-to-play", args=[visit.hosted.key]))] * newcomer
    told = [*story(visit, after, story_title), *position(visit), *orders(visit)]
    return [*headlines(visit), *wanted(visit), *guide, *(briefing(visit) if newcomer else []), *told, *commands(visit)]
