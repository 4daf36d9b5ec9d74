"""The turn's crown event."""

from courts.rules.chronicle import story, tell
from courts.rules.effects import CrownEffect
from courts.rules.fortunes import gain, kill, raise_status, set_free, unseat
from courts.rules.headlines import about, lost_post
from courts.rules.view import CourtTable, look
from tabletop.news import good, minor, notable
from tabletop.seats import PUBLIC
from tabletop.steps import Flow, Step
from tabletop.wording import listed


class CrownEvent(Step[CourtTable], name="crown-event"):
    def start(self, table: CourtTable) -> Flow:
        court, crown = table.state.court, table.tables.crown
        monarch, rolled = court.people[court.monarch], crown.roll(table)
        text, row = f"{story(table, rolled, monarch) or rolled.row.label}.", (crown.name, rolled.row.low)
        tell(table, text, "FH3", monarch, working=[rolled.working], dice=[rolled.dice], row=row)
        for effect in rolled.row.effects:
            _apply(table, effect)


def _apply(table: CourtTable, effect: CrownEffect) -> None:
    court = table.state.court
    monarch = court.people[court.monarch]
    name = court.name(monarch)
    match effect.do:
        case "illness" if not court.ill:
            court.ill = True
            text = f"{name} takes to {monarch.his} bed. A second illness would be the last."
            tell(table, text, "FH3", monarch, news={PUBLIC: notable(f"{name} fell ill", "health")})
        case "illness" | "death":
            kill(table, monarch, f"{name} is dead.", "FH3")
        case "recovery" if court.ill:
            court.ill = False
            tell(table, f"{name} is well again.", "FH3", monarch, news={PUBLIC: minor(topic="health")})
        case "dismissal" | "retirement":
            _vacate(table, retiring=effect.do == "retirement")
        case "favour":
            powers = look(table).powers
            seat = min(court.order, key=powers.__getitem__)
            gift = gain(table, seat, effect.amount, effect.amount)
            noble = court.noble(seat)
            news = about(noble, good, f"was asked to dine with {name}{gift}")
            tell(table, f"{noble.name} is asked to dine with {name}{gift}.", "FH3", noble, news=news)
        case "preferment":
            noble = court.noble(table.pick(court.order, "a favourite"))
            rise = raise_status(table, noble)
            news = about(noble, good, f"caught the royal eye{', and rose in Status' if rise else ''}")
            tell(table, f"{noble.name} catches the royal eye{rise}.", "FH3", noble, news=news)
        case "amnesty":
            freed = [person for person in court.people.values() if person.plight not in ("", "captive")]
            news = {}
            for person in sorted(freed, key=lambda person: person.rank == "noble"):
                set_free(person)
                news |= about(person, good, "was forgiven in an amnesty")
            names = listed([person.name for person in freed])
            text = f"All is forgiven for {names}." if freed else "There is nobody to forgive."
            tell(table, text, "FH3", *freed, news=news)
        case "largesse":
            for seat in court.order:
                gain(table, seat, ip=effect.amount)
            tell(table, f"Every house receives {effect.amount} IP.", "FH3", news={PUBLIC: notable()})


def _vacate(table: CourtTable, retiring: bool) -> None:
    officers = [each for each in table.state.court.holders().values() if not (retiring and each.house)]
    if not officers:
        return tell(table, "Nobody takes the hint.", "FH3")
    officer = table.pick(officers, "an officer")
    office = unseat(table, officer)
    text = f"{officer.name} {'retires' if retiring else 'is dismissed'} as {office}."
    tell(table, text, "FH3", officer, news={PUBLIC: minor(), **lost_post(officer, office, ", at a royal whim")})
