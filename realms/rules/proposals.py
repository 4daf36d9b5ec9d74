"""What a mission may propose (CH5), and the limits on its terms (C9)."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal

from realms.rules.geography import road_between, shares_water
from realms.rules.people import adults
from realms.rules.state import SCHOOLS, TREATIES, Country, Person, Threat, TreatyKind
from realms.rules.terms import a
from realms.rules.view import View
from tabletop.errors import Fault
from tabletop.model import Model
from tabletop.wording import counted

RIGHTS = {
    "transit": "Right of way for trade",
    "passage": "Right of way for the army",
    "university": "Use of a university",
    "staff-college": "Use of a staff college",
}
MARRIAGES = {"noble-marriage": "A marriage between noble houses", "royal-marriage": "A royal marriage"}


class Proposal(Model):
    """A row of spring orders, with all that it implies filled in. `border` says who builds the border section."""

    sender: str
    host: str
    kind: TreatyKind
    envoy: str
    by: Literal["road", "sea"] | None = None
    border: Literal["ours", "theirs"] | None = None
    contingents: int = 0
    one_sided: bool = False
    give: list[str] = []
    ask: list[str] = []
    donations: int = 0
    threat: Threat | None = None
    diplomat: bool = False

    @property
    def title(self) -> str:
        if self.kind == "trade":
            return "overland trade agreement" if self.by == "road" else "sea trade agreement"
        return TREATIES[self.kind]


def read_proposals(view: View, rows: Sequence[Mapping[str, Any]], posted: Collection[str] = ()) -> list[Proposal]:
    """`posted` are those given another post in the same orders, who aren't picked as envoys."""
    staying = [leader.key for row in rows if (leader := view.country.holder("envoy", row["to"]))]
    named = [row["envoy"] for row in rows if row.get("envoy")]
    proposals: list[Proposal] = []
    for row in rows:
        taken = [*posted, *named, *(proposal.envoy for proposal in proposals)]
        leader = view.country.holder("envoy", row["to"])
        envoy = leader.key if leader and leader.key not in taken else _ablest(view, [*taken, *staying])
        proposals.append(_read(view, row, row.get("envoy") or envoy))
    return proposals


def _ablest(view: View, taken: Collection[str]) -> str:
    free = [person for person in adults(view, view.country) if person.key not in taken]
    return max(free, key=lambda person: (person.post in ("court", "envoy"), person.political)).key if free else ""


def _read(view: View, row: Mapping[str, Any], envoy: str) -> Proposal:
    me, host, kind, by = view.country.key, row["to"], row["treaty"], row.get("by")
    if kind == "trade" and not by:
        by = "road" if road_between(view.world, me, host) and not _stands(view, me, host, "road") else "sea"
    return Proposal(
        sender=me,
        host=host,
        kind=kind,
        envoy=envoy,
        by=by,
        border=row.get("border") or ("ours" if by == "road" else None),
        contingents=row.get("contingents") or int(kind in ("pact", "alliance")),
        one_sided=bool(row.get("one-sided")),
        give=list(dict.fromkeys([*row.get("give", ()), *["royal-marriage"] * (kind == "marriage")])),
        ask=list(dict.fromkeys([*row.get("ask", ()), *["passage"] * (kind == "passage")])),
        donations=row.get("donations") or 0,
        threat=row.get("threat"),
        diplomat=bool(row.get("diplomat")),
    )


def _stands(view: View, one: str, other: str, kind: str) -> bool:
    return any(treaty.key(one) == f"{kind}-{other}" for treaty in view.world.between(one, other))


def couple(view: View, one: Country, other: Country, royal: bool) -> tuple[Person, Person] | None:
    """The first two who are free to marry, of the royal houses or of the noble ones."""

    def free(country: Country) -> list[Person]:
        grown, house = view.tables.people.adult, country.sovereign.house
        people = country.people.values()
        return [each for each in people if not each.spouse and each.age >= grown and (each.house == house) == royal]

    return next(((ours, theirs) for ours in free(one) for theirs in free(other) if ours.sex != theirs.sex), None)


def obstacles(view: View, proposal: Proposal) -> Iterator[Fault]:
    """Why the treaty can't be made as things stand. Each fault is at the field to change."""
    world, me, key = view.world, proposal.sender, proposal.host
    sender, host = world.countries[me], world.countries[key]
    if (proposal.kind == "peace") != bool(world.war(me, key)):
        state = "isn't at war with" if proposal.kind == "peace" else "can propose only peace while at war with"
        yield Fault(f"{sender.name} {state} {host.name}.", "CH5", ("treaty",))
    elif _stands(view, me, key, proposal.by if proposal.by and proposal.kind == "trade" else proposal.kind):
        yield Fault(f"{sender.name} already has {a(proposal.title)} with {host.name}.", "CH5", ("treaty",))
    if proposal.by == "road" and not road_between(world, me, key):
        why = ": it is too far, across the sea, or beyond a closed border" if world.scale else " without a right of way"
        advice = " Trade by sea." if shares_water(world, me, key) else ""
        yield Fault(f"No road can reach {host.name}{why}.{advice}", "CH5", ("by",))
    if proposal.by == "sea" and not shares_water(world, me, key):
        yield Fault(f"{sender.name} and {host.name} have no sea in common.", "CH10", ("by",))
    for marriage, label in MARRIAGES.items():
        if marriage in proposal.give and not couple(view, sender, host, marriage == "royal-marriage"):
            yield Fault(f"{label} needs an unmarried man and woman, and there are none to match.", "CH5", ("give",))
    for field, rights, owner, guest in (("give", proposal.give, sender, host), ("ask", proposal.ask, host, sender)):
        for right in (right for right in rights if right in RIGHTS):
            if right in SCHOOLS and (not world.has(owner.key, right) or world.has(guest.key, right)):
                why = f"{owner.name} has one and {guest.name} has none"
                yield Fault(f"{RIGHTS[right]} counts only if {why}.", "C9", (field,))
            elif owner.key in world.granting(guest.key, right):
                yield Fault(f"{owner.name} already grants {guest.name} the {RIGHTS[right].lower()}.", "C9", (field,))


def misfits(view: View, proposal: Proposal) -> Iterator[Fault]:
    """Terms that don't belong in this kind of treaty, and missions that can't be sent."""
    trade, host = proposal.kind == "trade", view.name(proposal.host)
    until = view.world.countries[proposal.sender].toward(proposal.host).unwelcome_until
    welcome = view.world.date(until + 1)
    limits = (
        (
            view.world.year <= until,
            "to",
            "C12",
            f"{host} will receive no new mission until {welcome}.",
        ),
        (not proposal.envoy, "envoy", "CH4", f"Nobody is free to lead a mission to {host}."),
        (proposal.by and not trade, "by", "C9", "Only a trade agreement goes by road or sea."),
        (proposal.border and proposal.by != "road", "border", "C9", "Only overland trade has a border section."),
        ("transit" in proposal.give and not trade, "give", "C9", "Right of way for trade is for trade agreements."),
        ("transit" in proposal.ask and not trade, "ask", "C9", "Right of way for trade is for trade agreements."),
        (proposal.contingents and trade, "contingents", "C9", "A trade agreement can't include contingents."),
        (proposal.one_sided and not proposal.contingents, "one-sided", "C9", "There is no contingent to send."),
        (proposal.threat and trade, "threat", "C9", "A trade agreement can't be won by threats."),
        (
            proposal.threat and proposal.kind == "peace",
            "threat",
            "C9",
            "An enemy has nothing more to fear from threats.",
        ),
    )
    return (Fault(message, rule, (field,)) for broken, field, rule, message in limits if broken)


def clauses(view: View, proposal: Proposal) -> list[str]:
    """The terms in words."""
    sender, host = view.name(proposal.sender), view.name(proposal.host)
    lines = []
    if sections := road_sections(view, proposal):
        shares = " and ".join(f"{count} for {view.name(key)}" for key, count in sections.items())
        lines.append(f"Sections of road between the capitals: {shares}")
    if proposal.contingents:
        sent = counted(proposal.contingents * view.tables.printed.contingent, "element")
        lines.append(
            f"{sender} sends {sent} to help {host}" if proposal.one_sided else f"Each sends {sent} to help the other"
        )
    lines += [f"{RIGHTS[key]}, granted by {sender}" if key in RIGHTS else MARRIAGES[key] for key in proposal.give]
    lines += [f"{RIGHTS[key]}, granted by {host}" for key in proposal.ask]
    return lines + [f"Under threat of {'a raid' if proposal.threat == 'raid' else 'war'}"] * bool(proposal.threat)


def road_sections(view: View, proposal: Proposal) -> dict[str, int]:
    road = road_between(view.world, proposal.sender, proposal.host) if proposal.by == "road" else None
    if road is None:
        return {}
    ours = proposal.border == "ours"
    return {proposal.sender: road.senders + ours, proposal.host: road.hosts + (not ours)}
