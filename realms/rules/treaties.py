"""Making and ending treaties (CH5), and the wars that do both (CH6)."""

from realms.rules.clerk import annal, tell
from realms.rules.facts import TreatyEnded, TreatyMade, WarBegun
from realms.rules.geography import holder, nearest_city, road_between
from realms.rules.people import raise_loyalty
from realms.rules.proposals import MARRIAGES, RIGHTS, Proposal, clauses, couple, road_sections
from realms.rules.state import Country, Treaty, War
from realms.rules.terms import a
from realms.rules.view import Campaign, view_of
from tabletop.news import Marks, bad, good, grave, minor, notable
from tabletop.seats import PUBLIC


def conclude(table: Campaign, proposal: Proposal) -> None:
    view, world = view_of(table), table.state.world
    sender, host = world.countries[proposal.sender], world.countries[proposal.host]
    road = road_between(world, sender.key, host.key) if proposal.by == "road" else None
    open_borders = ["passage"] * (proposal.kind == "alliance")
    grants = {sender.key: [*proposal.give, *open_borders], host.key: [*proposal.ask, *open_borders]}
    senders = [sender.key] if proposal.one_sided else [sender.key, host.key]
    treaty = Treaty(
        number=world.treaties_made + 1,
        kind=proposal.kind,
        sender=sender.key,
        host=host.key,
        year=world.year,
        road=road.hexes if road else [],
        sections=road_sections(view, proposal),
        grants={
            key: granted for key, rights in grants.items() if (granted := [each for each in RIGHTS if each in rights])
        },
        contingents=dict.fromkeys(senders, proposal.contingents) if proposal.contingents else {},
        coerced=bool(proposal.threat),
    )
    _seal(table, treaty, clauses(view, proposal))
    sender.dealings(host.key).refusals.pop(proposal.kind, None)
    for marriage in (key for key in MARRIAGES if key in proposal.give):
        _wed(table, sender, host, royal=marriage == "royal-marriage")
    if war := world.war(sender.key, host.key):
        end_war(table, war)
    if proposal.kind == "alliance":
        for ally, friend in ((sender, host), (host, sender)):
            for enemy in world.enemies(friend.key):
                _stand_by(table, ally, friend, world.countries[enemy])


def _seal(table: Campaign, treaty: Treaty, terms: list[str], news: Marks | None = None) -> None:
    world = table.state.world
    sender, host = world.countries[treaty.sender], world.countries[treaty.host]
    world.treaties.append(treaty)
    world.treaties_made = treaty.number
    fact = annal(
        table, sender, host, of=TreatyMade, number=treaty.number, kind=treaty.kind, title=treaty.title, terms=terms
    )
    tell(table, f"{sender.name} and {host.name} seal {a(treaty.title)}.", "CH5", sender, terms, fact=fact, news=news)


def _bind(table: Campaign, sender: Country, host: Country, peace: bool, terms: list[str]) -> None:
    world = table.state.world
    number = world.treaties_made + 1
    treaty = Treaty(
        number=number, kind="peace" if peace else "marriage", sender=sender.key, host=host.key, year=world.year
    )
    news = {sender.seat: good(f"You dictate peace to {host.name}"), host.seat: bad(f"{sender.name} dictates peace")}
    _seal(table, treaty, terms, news if peace else None)


def _wed(table: Campaign, sender: Country, host: Country, royal: bool) -> None:
    pair = couple(view_of(table), sender, host, royal)
    if pair is None:
        return
    ours, theirs = pair
    ours.spouse, theirs.spouse = f"{theirs.name} of {host.name}", f"{ours.name} of {sender.name}"
    for country, person in ((sender, ours), (host, theirs)):
        raise_loyalty(table, country, person, table.tables.people.wedding_loyalty)
    tell(
        table,
        f"{theirs.spouse} marries {ours.spouse}.",
        "CH5",
        sender,
        fact=annal(table, sender, host),
        news={sender.seat: minor(), host.seat: minor()},
    )
    if royal and not any(treaty.kind == "marriage" for treaty in table.state.world.between(sender.key, host.key)):
        _bind(table, sender, host, peace=False, terms=[])


def end_treaty(table: Campaign, treaty: Treaty, breaker: Country | None = None) -> None:
    """A treaty made under threat can be thrown off by its host without blame (CH7)."""
    world = table.state.world
    sender, host = world.countries[treaty.sender], world.countries[treaty.host]
    world.treaties.remove(treaty)
    parties = (host, sender) if breaker is host else (sender, host)
    text, rule = f"The {treaty.title} between {sender.name} and {host.name} ends.", "CH5"
    if breaker is host and treaty.coerced:
        text, rule = f"{host.name} repudiates the {treaty.title} that {sender.name} won by threats.", "CH7"
    elif breaker:
        breaker.faithless = True
        text = f"{breaker.name} breaks its {treaty.title} with {world.countries[treaty.other(breaker.key)].name}."
    fact = annal(table, *parties, of=TreatyEnded, number=treaty.number, broken_by=breaker.key if breaker else None)
    news = {each.seat: bad() if breaker and each is not breaker else notable() for each in parties}
    tell(table, text, rule, breaker or sender, fact=fact, news=news)


def attack(table: Campaign, attacker: Country, defender: Country, declared: bool) -> None:
    """Begin a war. A refused threat is warning enough."""
    world = table.state.world
    if world.war(attacker.key, defender.key):
        return
    if declared:
        text = f"{attacker.name} declares war on {defender.name}."
    elif attacker.toward(defender.key).threat:
        text = f"{attacker.name} invades {defender.name}, as it threatened."
    else:
        text, attacker.treacherous = f"{attacker.name} invades {defender.name} without warning.", True
    go_to_war(table, attacker, defender, text, blamed=True)
    for treaty in world.treaties_of(defender.key):
        if treaty.kind == "alliance":
            _stand_by(table, world.countries[treaty.other(defender.key)], defender, attacker)


def _stand_by(table: Campaign, ally: Country, friend: Country, enemy: Country) -> None:
    """An ally of both sides keeps out of it."""
    world = table.state.world
    torn = any(treaty.kind == "alliance" for treaty in world.between(ally.key, enemy.key))
    if not torn and not world.war(ally.key, enemy.key):
        text = f"{ally.name} goes to war with {enemy.name}, for its ally {friend.name}."
        go_to_war(table, ally, enemy, text, blamed=False)


def go_to_war(table: Campaign, attacker: Country, defender: Country, text: str, blamed: bool) -> None:
    world = table.state.world
    world.wars.append(War(attacker=attacker.key, defender=defender.key, since=world.year, last_fought=world.year))
    news = {PUBLIC: minor(), attacker.seat: notable() if blamed else bad(), defender.seat: grave()}
    tell(table, text, "CH6", attacker, fact=annal(table, attacker, defender, of=WarBegun), news=news)
    for treaty in world.between(attacker.key, defender.key):
        end_treaty(table, treaty, attacker if blamed else None)


def clash(table: Campaign, one: Country, other: Country, winner: Country | None = None) -> None:
    """Fighting keeps a war alive, counts toward who leads it, and carries out a threat of war (C10)."""
    if war := table.state.world.war(one.key, other.key):
        war.last_fought = table.state.world.year
        war.lead += 0 if winner is None else 1 if winner.key == war.attacker else -1
    if one.toward(other.key).threat == "war":
        one.dealings(other.key).threat = None


def end_war(table: Campaign, war: War) -> None:
    world = table.state.world
    world.wars.remove(war)
    for one, other in ((war.attacker, war.defender), (war.defender, war.attacker)):
        country = world.countries[one]
        country.dealings(other).refusals.pop("peace", None)
        if holder(world, country.camp) == other:
            country.camp = nearest_city(world, one, country.camp).hex


def dictate_peace(table: Campaign, victor: Country, beaten: Country) -> None:
    if war := table.state.world.war(victor.key, beaten.key):
        _bind(table, victor, beaten, peace=True, terms=[f"Dictated by {victor.name}"])
        end_war(table, war)


def close_the_year(table: Campaign) -> None:
    """Empty threats are remembered, idle wars die down, and peace treaties run out."""
    world, last_year = table.state.world, table.state.world.year + table.options.span - 1
    for country in world.countries.values():
        for key, relation in country.relations.items():
            if relation.threat:
                relation.threat, country.faithless = None, True
                text = (
                    f"{country.name} never carried out its threat to {world.countries[key].name}: that is broken faith."
                )
                tell(
                    table,
                    text,
                    "C10",
                    country,
                    fact=annal(table, country, world.countries[key]),
                    news=bad(f"Your threat to {world.countries[key].name} was empty: that is broken faith"),
                )
    for war in [war for war in world.wars if world.year - war.last_fought >= table.tables.war.lapse_years]:
        attacker, defender = world.countries[war.attacker], world.countries[war.defender]
        end_war(table, war)
        text = f"The war between {attacker.name} and {defender.name} dies away."
        tell(
            table,
            text,
            "CH6",
            attacker,
            fact=annal(table, attacker, defender),
            news={attacker.seat: notable(), defender.seat: notable()},
        )
    for treaty in [treaty for treaty in world.treaties if treaty.kind == "peace"]:
        if last_year - treaty.year + 1 >= table.tables.diplomacy.peace_years:
            end_treaty(table, treaty)
