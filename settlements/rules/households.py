"""A house's first people, courts and holdings (BH1, BH13)."""

from settlements.rules.courts import crown, new_court
from settlements.rules.facts import tell
from settlements.rules.people import create, introduce
from settlements.rules.scenario.model import Member, Person
from settlements.rules.state import Character, Court, Founding, RoyalTable, Settlement
from tabletop.dice import Roll
from tabletop.names import Sex
from tabletop.news import notable

# Parents first and a spouse next, since the others are told as their children.
ORDER = ("parent", "spouse")


def found_house(table: RoyalTable, seat: str, town: Settlement, faith: str, founding: Founding) -> None:
    realm = table.state.realm
    town.faith = faith
    court = new_court(realm, town.key, town.name, seat)
    _endow(court, founding.treasury, founding.troops)
    text = f"House {realm.houses[seat].name}, of the {table.tables.faiths[faith].name}, holds {town.name}."
    tell(table, text, "BH1", towns=[town], news={seat: notable(f"Your house holds {town.name}")})
    ruler, rolls = _create(table, court, founding.ruler, faith)
    crown(court, ruler)
    if any(who.role == "sibling" and not who.at for who in founding.family):
        ruler.parents = [_forebear(ruler)]
    news = notable(f"{ruler.name} is your ruler")
    introduce(table, ruler, rolls, f"{ruler.name} rules {town.name}.", "BH2", news=news)
    for holding in founding.settlements:
        other = realm.settlements[holding.site]
        if holding.standing == "occupied":
            other.occupier = court.key
            tell(table, f"{other.name} is occupied by {town.name}.", "BH13", towns=[other])
        elif holding.standing == "vassal":
            other.faith = other.faith if holding.faith else faith
            fief = new_court(realm, other.key, other.name, seat)
            fief.liege = court.key
            _endow(fief, holding.treasury or 0, holding.troops or 0)
    _gather_court(table, court, [who for who in founding.family if not who.at], faith)
    for holding in founding.settlements:
        if holding.standing == "vassal":
            _gather_court(
                table, realm.courts[holding.site], [who for who in founding.family if who.at == holding.site], faith
            )


def _endow(court: Court, treasury: int, troops: int) -> None:
    court.gain("gifts", treasury)
    court.hired = troops


def _forebear(ruler: Character) -> str:
    """Brothers and sisters share a parent, who need not be in the game. No character's key has a full stop."""
    return f"{ruler.key}.parent"


def _create(
    table: RoyalTable, court: Court, who: Person, faith: str, sex: Sex | None = None
) -> tuple[Character, list[Roll]]:
    given = [each for each in (who.constitution, who.charisma, who.prowess) if each is not None]
    return create(table, court, age=who.age or 0, faith=faith, sex=who.sex or sex, name=who.name, traits=given)


def _gather_court(table: RoyalTable, court: Court, people: list[Member], faith: str) -> None:
    realm, tables = table.state.realm, table.tables
    ruler = realm.ruler(court)
    if not ruler.parents and any(who.role == "sibling" for who in people):
        ruler.parents = [_forebear(ruler)]
    for member in sorted(people, key=lambda who: ORDER.index(who.role) if who.role in ORDER else len(ORDER)):
        home = realm.courts[member.rules] if member.rules else court
        sex: Sex | None = ("male" if ruler.sex == "female" else "female") if member.role == "spouse" else None
        # A house rule may have done away with a faith or a title since the game began.
        who, rolls = _create(table, home, member, member.faith if member.faith in tables.faiths else faith, sex)
        facts = _relate(table, who, member, ruler)
        if member.rules:
            crown(home, who)
            facts.append(f"rules {home.name} as a vassal of {court.name}")
        elif member.title in tables.titles:
            who.title = member.title
            facts.append(f"is {tables.titles[member.title].name} of {court.name}")
        text = f"{who.name} {', and '.join(facts) or f'is at the court of {court.name}'}."
        introduce(table, who, rolls, text, "BH2", *([ruler] if member.role in (*ORDER, "sibling") else []))
        if member.rules:
            tell(
                table, f"{home.name} belongs to House {realm.houses[home.seat].name}.", "BH13", towns=[realm.town(home)]
            )


def _relate(table: RoyalTable, who: Character, member: Member, ruler: Character) -> list[str]:
    """Makes the tie, and says what it is."""
    people = table.state.realm.characters
    if member.role == "spouse" and not ruler.spouse:
        ruler.spouse, who.spouse = who.key, ruler.key
        return [f"is married to {ruler.name}"]
    if member.role in ("child", "earlier-child"):
        who.parents = [ruler.key, *([ruler.spouse] if ruler.spouse and member.role == "child" else [])]
        return [f"is the child of {' and '.join(people[key].name for key in who.parents)}"]
    if member.role == "sibling":
        who.parents = list(ruler.parents)
        return [f"is the {'brother' if who.sex == 'male' else 'sister'} of {ruler.name}"]
    if member.role == "parent":
        ruler.parents = [*(key for key in ruler.parents if key in people), who.key][-2:]
        return [f"is the {'father' if who.sex == 'male' else 'mother'} of {ruler.name}"]
    return []
