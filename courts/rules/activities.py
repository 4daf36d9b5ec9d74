"""Carrying out one planned activity."""

from collections.abc import Callable

from courts.rules.attempts import Tried
from courts.rules.cards import spend, steal
from courts.rules.chronicle import tell
from courts.rules.duels import Duel
from courts.rules.fortunes import enlist, gain, kill, set_free
from courts.rules.headlines import News, about, whom
from courts.rules.justice import Hearing
from courts.rules.menu import Activity
from courts.rules.results import befall, read_row
from courts.rules.state import HOME, SEA, Person
from courts.rules.tables import PRIVATEERING
from courts.rules.usurpation import Rising
from courts.rules.view import CourtTable, look
from courts.rules.voyages import launch, next_modifier
from tabletop.news import bad, good, grave, notable, triumph
from tabletop.steps import Flow, call
from tabletop.wording import signed


def carry_out(table: CourtTable, seat: str, activity: Activity) -> Flow:
    gain(table, seat, ip=-activity.cost)
    if activity.kind == PRIVATEERING:
        return launch(table, seat, activity.agent)
    if activity.kind in table.tables.pastimes:
        return _roll_on_table(table, seat, activity.kind)
    if activity.target is None:
        return _travel(table, activity)
    return AIMED[activity.kind](table, seat, activity, activity.target)


def _roll_on_table(table: CourtTable, seat: str, key: str) -> Flow:
    court, pastime = table.state.court, table.tables.pastimes[key]
    modifiers = court.houses[seat].modifiers
    rolled = pastime.roll(table, modifiers.get(key, 0))
    later = next_modifier(table, modifiers.pop(key, 0), rolled.row.modifier)
    if later:
        modifiers[key] = later
    working = [f"Paid {pastime.cost} IP."] if pastime.cost else []
    if later or rolled.modifier:
        working.append(f"The next roll on this table is at {signed(later)} (F10).")
    steps = read_row(table, court.noble(seat), pastime, rolled, pastime.rule, working)
    if pastime.wins_favour(rolled.row) and table.tables.counsels.audience_bonus:
        court.houses[seat].favoured = court.turn + 1
        noble, news = court.noble(seat), {seat: notable(f"You are in favour through turn {court.turn + 1}", "favour")}
        tell(table, f"{noble.name} is in favour until the end of next turn.", "FH4", noble, news=news)
    return call(*steps)


def _travel(table: CourtTable, activity: Activity) -> Flow:
    assert activity.agent
    person, wanted = activity.agent, activity.place == HOME and activity.agent.plight == "fugitive"
    hearing = Hearing(who=person.key, bribe=person.fled_bribe, returned=True)
    person.place = activity.place
    if wanted:
        set_free(person)
    text = "comes home" if activity.place == HOME else f"sets out for {table.tables.place(activity.place)}"
    text = f"{person.name} {text}{', where the magistrates are waiting' if wanted else ''}."
    tell(table, text, "FH4", person, news=about(person, good, f"travelled to {table.tables.place(activity.place)}"))
    return call(hearing) if wanted else None


def _try(table: CourtTable, seat: str, activity: Activity, target: Person) -> Tried:
    assert activity.attempt
    counters = table.state.secrets[seat].counters
    if activity.kind in ("recruit", "court", "treachery") and target.key in counters:
        counters.remove(target.key)
    tried = activity.attempt.roll(table, activity.label)
    return tried._replace(working=f"Paid {activity.cost} IP. {tried.working}") if activity.cost else tried


def _tell_try(table: CourtTable, text: str, tried: Tried, *people: Person, news: News) -> None:
    tell(table, text, "FH4", *people, working=[tried.working], dice=[tried.dice], news=news)


def _win_over(table: CourtTable, seat: str, activity: Activity, target: Person) -> Flow:
    court = table.state.court
    noble, name, tried = court.noble(seat), court.name(target), _try(table, seat, activity, target)
    if not tried.won:
        text = f"{name} eats {noble.name}'s dinners, and promises nothing."
        if target.rank == "royal":
            text = f"{noble.name} dances attendance on {name}, who keeps forgetting {noble.his} name."
        news = {target.house: notable(f"{noble.name} tried in vain to win {name} from you")}
        _tell_try(table, text, tried, noble, target, news={**news, seat: bad(f"You failed to win over {name}")})
        return None
    former = [court.noble(target.house)] if target.house else []
    weigh = triumph if target.office or target.rank == "royal" else good
    news = {target.house: grave(f"{name} left you for {noble.name}")}
    news[seat] = weigh(f"You won over {look(table).title(target)}")
    enlist(table, target, seat)
    text = f"{noble.name} wins {name} to {noble.his} cause."
    if target.office:
        text = f"{noble.name} wins over {name}, and so has the {table.tables.offices[target.office].name} in hand."
    elif target.rank == "royal":
        text = f"{name} {f'tires of {former[0].name}, and ' if former else ''}will now go nowhere without {noble.name}."
    _tell_try(table, text, tried, noble, target, *former, news=news)


def _propose(table: CourtTable, seat: str, activity: Activity, target: Person) -> Flow:
    noble, tried = table.state.court.noble(seat), _try(table, seat, activity, target)
    lost = "" if tried.won else gain(table, seat, -table.tables.plots.spurned_pp)
    text = f"{noble.name} asks for {target.name}'s hand, and {'is accepted' if tried.won else f'is refused{lost}'}."
    news: News = {} if tried.won else {seat: bad(f"{target.name} refused to marry you{lost}")}
    _tell_try(table, text, tried, noble, target, news=news)
    if tried.won:
        marry(table, seat, target)


def marry(table: CourtTable, seat: str, spouse: Person) -> None:
    court = table.state.court
    enlist(table, spouse, seat)
    court.houses[seat].spouse = spouse.key
    noble, gained = court.noble(seat), gain(table, seat, spouse.status)
    news = about(noble, good, f"married {look(table).title(spouse)}{gained}")
    tell(table, f"The bells ring for {noble.name} and {spouse.name}{gained}.", "FH6", noble, spouse, news=news)


def _intrigue(table: CourtTable, seat: str, activity: Activity, target: Person) -> Flow:
    noble, tried = table.state.court.noble(seat), _try(table, seat, activity, target)
    luck = "one of them has a key" if tried.won else "finds them sadly loyal"
    failure: News = {
        seat: bad(f"You failed to steal a card from {target.name}"),
        target.house: notable(f"{noble.name} tried in vain to steal a card from you"),
    }
    text = f"{noble.name} goes to work on {target.name}'s servants, and {luck}."
    _tell_try(table, text, tried, noble, target, news={} if tried.won else failure)
    if tried.won and target.house:
        steal(table, seat, target.house, "FH4")


def _expose(table: CourtTable, seat: str, activity: Activity, target: Person) -> Flow:
    spend(table, seat, "scandal")
    return expose(table, seat, target, "FH4")


def expose(table: CourtTable, seat: str, target: Person, rule: str) -> Flow:
    noble = table.state.court.noble(seat)
    text = f"{noble.name} lets the town know what {target.name} has been hiding."
    news = about(target, bad, f"was exposed by {noble.name}") | about(noble, good, f"exposed {target.name}")
    tell(table, text, rule, noble, target, news=news)
    return call(befall(target, "scandal", "FH6"))


def _treachery(table: CourtTable, seat: str, activity: Activity, target: Person) -> Flow:
    noble, tried = table.state.court.noble(seat), _try(table, seat, activity, target)
    if target.place == SEA:
        tell(table, f"{noble.name} sends a sealed letter out to sea.", "F14", noble)
        text = f"{target.name} {'takes' if tried.won else 'refuses'} {noble.name}'s money."
        mark = None if tried.won else bad(f"You failed to turn {target.name}")
        table.whisper(text, seat, rule="F14", working=[tried.working], dice=[tried.dice], news=mark)
    else:
        lost = "" if tried.won else gain(table, seat, -table.tables.plots.spurned_pp)
        luck = "listens" if tried.won else f"reads it aloud at dinner{lost}"
        failure = about(target, notable, f"refused an offer from {noble.name}")
        failure[seat] = bad(f"You failed to turn {target.name}{lost}")
        text = f"{noble.name} writes an offer to {target.name}, who {luck}."
        _tell_try(table, text, tried, noble, target, news={} if tried.won else failure)
    if tried.won:
        turn_coat(table, seat, target, "FH4")


def turn_coat(table: CourtTable, seat: str, target: Person, rule: str) -> None:
    court = table.state.court
    noble = court.noble(seat)
    if target.place == SEA:
        table.state.turncoats[target.key] = seat
        text = f"{target.name} will go over to {noble.name} when the voyage ends."
        return table.whisper(text, seat, rule="F14", news=good(f"{target.name} will join you when the voyage ends"))
    assert target.house
    betrayed = court.noble(target.house)
    title = look(table).title(target)
    news = {target.house: grave(f"{noble.name} turned your ally {title}"), seat: triumph(f"You turned {title}")}
    enlist(table, target, seat)
    tell(table, f"{target.name} deserts {betrayed.name} for {noble.name}.", rule, noble, target, betrayed, news=news)


def _assassinate(table: CourtTable, seat: str, activity: Activity, target: Person) -> Flow:
    assert activity.agent
    court, agent, tried = table.state.court, activity.agent, _try(table, seat, activity, target)
    noble, name = court.noble(seat), court.name(target)
    who = noble.name if agent is noble else f"{agent.name}, in the pay of {noble.name},"
    if tried.won:
        news: News = {seat: triumph(f"You had {name} assassinated")}
        _tell_try(table, f"{who} waits for {name} on a dark stair.", tried, noble, agent, target, news=news)
        kill(table, target, f"{name} is found dead in the morning.", "FH4", f"was murdered by order of {noble.name}")
        return call(befall(noble, "accused", "FH4"))
    news = {target.house: bad(f"{noble.name} tried to have {whom(target)} murdered")}
    news[seat] = bad(f"Your attempt on the life of {name} failed")
    _tell_try(table, f"{who} is seized at {name}'s door with a knife.", tried, noble, agent, target, news=news)
    return call(befall(agent, "trial", "FH4"), *([] if agent is noble else [befall(noble, "accused", "FH4")]))


def _challenge(table: CourtTable, seat: str, activity: Activity, target: Person) -> Flow:
    noble = table.state.court.noble(seat)
    tell(table, f"{noble.name} throws a glove at the feet of {target.name}.", "FH4", noble, target)
    return call(Duel(challenger=noble.key, challenged=target.key))


def _usurp(table: CourtTable, seat: str, activity: Activity, target: Person) -> Flow:
    return call(Rising(usurper=seat, claimant=target.key))


AIMED: dict[str, Callable[[CourtTable, str, Activity, Person], Flow]] = {
    "recruit": _win_over,
    "court": _win_over,
    "propose": _propose,
    "intrigue": _intrigue,
    "expose": _expose,
    "duel": _challenge,
    "treachery": _treachery,
    "assassinate": _assassinate,
    "usurp": _usurp,
}
