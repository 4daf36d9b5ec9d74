from collections.abc import Mapping, Sequence
from typing import Any

from courts.rules.attempts import percent
from courts.rules.cast import newcomer
from courts.rules.chronicle import tell
from courts.rules.fortunes import gain, kill
from courts.rules.headlines import about
from courts.rules.results import Befall, handles
from courts.rules.state import Person
from courts.rules.view import CourtTable, View, look
from tabletop.news import bad, good, notable
from tabletop.odds import chance_to_beat
from tabletop.offers import Move, Offer
from tabletop.steps import Decision, Flow, Step, call, done


@handles("duel")
def _called_out(table: CourtTable, person: Person, blow: Befall) -> Flow:
    neutrals = [each for each in table.state.court.members(None) if each.rank == "courtier" and not each.plight]
    neutrals = [each for each in neutrals if each is not person]
    near = [each for each in neutrals if each.place == person.place]
    foe = table.pick(near or neutrals, "an opponent") if neutrals else newcomer(table, "courtier")
    tell(table, f"{foe.name} demands satisfaction of {person.name}.", "FH6", person, foe)
    return call(Duel(challenger=foe.key, challenged=person.key))


class Duel(Step[CourtTable], name="duel"):
    challenger: str
    challenged: str

    def start(self, table: CourtTable) -> Flow:
        court = table.state.court
        person = court.people[self.challenged]
        if person.rank == "noble" and person.house and court.houses[person.house].ip >= table.tables.duels.apology_ip:
            return call(Challenge(seat=person.house, foe=self.challenger), then=self.fight)
        return call(then=self.fight)

    def fight(self, table: CourtTable) -> Flow:
        people, numbers = table.state.court.people, table.tables.duels
        if table.result == "paid" or self.challenger not in people or self.challenged not in people:
            return None
        pair = [people[self.challenger], people[self.challenged]]
        dice = [table.d6(f"{person.name}'s sword") for person in pair]
        scores = [die + person.ability for die, person in zip(dice, pair, strict=True)]
        working = [
            f"{person.name}: {int(die)} + Ability {person.ability} = {score}"
            for person, die, score in zip(pair, dice, scores, strict=True)
        ]
        margin = abs(scores[0] - scores[1])
        winner, loser = pair if scores[0] > scores[1] else pair[::-1]
        text = f"{winner.name} and {loser.name} fence until breakfast, and honour is satisfied."
        news = about(winner, notable, f"drew a duel with {loser.name}")
        news |= about(loser, notable, f"drew a duel with {winner.name}")
        if margin:
            won, lost = gain(table, winner.house, numbers.stake_pp), gain(table, loser.house, -numbers.stake_pp)
            blow = "runs through" if margin >= numbers.fatal_margin else "draws first blood from"
            text = f"At dawn, {winner.name}{won} {blow} {loser.name}{lost}."
            feat = "killed" if margin >= numbers.fatal_margin else "beat"
            news = about(winner, good, f"{feat} {loser.name} in a duel{won}")
            news |= about(loser, bad, f"lost a duel to {winner.name}{lost}")
        tell(table, text, "FH6", winner, loser, working=working, dice=dice, news=news)
        if margin >= numbers.fatal_margin:
            kill(
                table,
                loser,
                f"{loser.name} dies on the field of honour.",
                "FH6",
                f"was killed in a duel by {winner.name}",
            )


class Challenge(Decision[CourtTable, View], name="challenge"):
    foe: str

    def title(self) -> str:
        return "A challenge to a duel"

    def offers(self, view: View) -> Sequence[Offer]:
        foe, numbers = view.court.people[self.foe], view.tables.duels
        win, die = chance_to_beat(view.noble.ability - foe.ability, 1), chance_to_die(view, foe)
        odds = (
            f"Ability {view.noble.ability} against {foe.ability}: {percent(win)} to win, {percent(die)} to be killed."
        )
        pay = Offer("pay", f"Pay {numbers.apology_ip} IP", help="The matter is smoothed over.", rule="FH6")
        fight = Offer("fight", f"Fight {foe.name}", help=odds, rule="FH6")
        return [fight, pay] if view.house.ip >= numbers.apology_ip else [fight]

    def about(self) -> Mapping[str, Any]:
        return {"who": self.foe}

    def standing(self, table: CourtTable) -> Move | None:
        answer = table.state.secrets[self.seat].standing.duel
        if answer == "prudent":
            return self.default(look(table, self.seat))
        return None if answer == "ask" else Move(verb=answer)

    def default(self, view: View) -> Move:
        return prudent_answer(view, self.foe)

    def answer(self, table: CourtTable, move: Move) -> Flow:
        if move.verb == "pay":
            noble, foe = table.state.court.noble(self.seat), table.state.court.people[self.foe]
            paid = gain(table, self.seat, ip=-table.tables.duels.apology_ip)
            news = about(foe, notable, f"got an apology from {noble.name} in place of a duel")
            news |= about(noble, bad, f"paid to avoid a duel with {foe.name}{paid}")
            tell(table, f"{noble.name} sends {foe.name} a handsome apology{paid}.", "FH6", noble, foe, news=news)
            return done("paid")


def chance_to_die(view: View, foe: Person) -> float:
    return chance_to_beat(1 + foe.ability - view.noble.ability - view.tables.duels.fatal_margin, 1)


def prudent_answer(view: View, foe: str) -> Move:
    outmatched = view.court.people[foe].ability >= view.noble.ability
    return Move(verb="pay" if outmatched and view.house.ip >= view.tables.duels.apology_ip else "fight")
