"""The score, and the GM's hold on an open-ended game (BH7)."""

from settlements.rules.facts import Scored
from settlements.rules.goals import goal_text, is_met
from settlements.rules.ledger import Term
from settlements.rules.state import Realm, RoyalTable
from settlements.rules.tables import Tables
from settlements.rules.upgrades import finished
from settlements.rules.view import View
from tabletop.actions import FreeAction
from tabletop.fields import Flag
from tabletop.offers import Move, Offer
from tabletop.standings import Score, Standings
from tabletop.sums import total
from tabletop.wording import counted, listed


def score_terms(realm: Realm, tables: Tables, seat: str) -> list[Term]:
    """Only the settlements that a house rules count, and not what unrest has brought them."""
    towns = [town for court in realm.courts_of(seat) if (town := realm.town(court))]
    growth = sum(town.growth for town in towns)
    upgrades = sum("unrest" not in each.comes_by for town in towns for each in finished(tables, town).values())
    vassals = sum(realm.courts[court.liege].seat == seat for court in realm.courts.values() if court.liege)
    awarded, goals = realm.houses[seat].awarded, realm.houses[seat].goals
    return [
        Term(f"for {growth} growth", growth * tables.score.growth, "BH7"),
        Term(f"for {counted(upgrades, 'upgrade')}", upgrades * tables.score.upgrade, "BH7"),
        Term(f"for {counted(vassals, 'vassal')}", vassals * tables.score.vassal, "BH7"),
        *(
            Term(f"for a goal: {goal_text(realm, aim)}", aim.points, "BH14")
            for aim in goals
            if is_met(realm, seat, aim)
        ),
        *([Term("by the GM’s ruling", awarded, "BH8")] if awarded else []),
    ]


def tell_scores(table: RoyalTable) -> None:
    realm = table.state.realm
    scores = {seat: total(score_terms(realm, table.tables, seat)) for seat in realm.houses}
    each = ", ".join(f"{realm.houses[seat].name} {score}" for seat, score in scores.items())
    table.tell(
        f"The scores after round {realm.round}: {each}.", rule="BH7", fact=Scored(round=realm.round, scores=scores)
    )


def standings(view: View) -> Standings | None:
    if not view.realm.round:
        return None
    scores = []
    for seat, house in view.realm.houses.items():
        terms = score_terms(view.realm, view.tables, seat)
        scores.append(Score(f"House {house.name}", [seat], total(terms), working=[str(term) for term in terms]))
    return Standings(scores, "Score", "Houses with equal scores share their place.", "BH7")


def end_game(table: RoyalTable, why: str, scored: bool) -> None:
    realm = table.state.realm
    if not scored:
        return table.finish([], why, rule="B31")
    scores = {}
    for seat, house in realm.houses.items():
        terms = score_terms(realm, table.tables, seat)
        scores[seat] = total(terms)
        table.tell(f"House {house.name} scores {scores[seat]}.", rule="BH7", seat=seat, working=map(str, terms))
    best = max(scores.values())
    winners = [seat for seat, score in scores.items() if score == best > 0]
    leaders = listed(f"House {realm.houses[seat].name}" for seat in winners)
    verdict = f" {leaders} {'stands' if len(winners) == 1 else 'stand'} highest, with {best}." if winners else ""
    table.finish(winners, why + verdict, rule="BH7")


class End(FreeAction[RoyalTable, View]):
    def offer(self, view: View) -> Offer | None:
        fields = [Flag("score", "Score the houses and name a winner", initial=True)]
        return Offer("end", "End the game", fields, help="It ends at once, for everyone.", rule="BH7")

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        end_game(table, f"The GM closes the chronicle in {table.state.realm.year}.", move["score"])


class SwitchCampaigns(FreeAction[RoyalTable, View]):
    def offer(self, view: View) -> Offer | None:
        if view.realm.phase == "campaign":
            return None
        if view.realm.gm_campaigns:
            return Offer("play-campaigns", "Have campaigns fought here", rule="BH5")
        return Offer("enter-campaigns", "Enter campaign results yourself", rule="BH5")

    def take(self, table: RoyalTable, seat: str, move: Move) -> None:
        table.state.realm.gm_campaigns = entered = move.verb == "enter-campaigns"
        table.tell(f"From now on, campaigns are {'entered by the GM' if entered else 'fought on the map'}.", rule="BH5")
