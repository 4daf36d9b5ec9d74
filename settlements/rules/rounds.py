"""A round: five years, and four phases."""

from settlements.rules.building import SettlementPhase
from settlements.rules.campaign import CampaignPhase
from settlements.rules.dynasty import DynastyPhase
from settlements.rules.ending import end_game, tell_scores
from settlements.rules.entry import arrive, invite
from settlements.rules.festivals import FestivalsPhase
from settlements.rules.pacts import lapse
from settlements.rules.people import fall_out
from settlements.rules.retirement import thin_courts
from settlements.rules.start import Houses
from settlements.rules.state import Phase, RoyalTable
from tabletop.steps import Flow, Step, call, fork


def _enter_phase(table: RoyalTable, phase: Phase) -> None:
    realm = table.state.realm
    realm.phase = phase
    table.phase = f"Round {realm.round}, {realm.year}: {phase.title()}"


class Rounds(Step[RoyalTable], name="rounds"):
    def start(self, table: RoyalTable) -> Flow:
        table.phase = "The houses"
        return call(Houses(), then=self.dynasty)

    def dynasty(self, table: RoyalTable) -> Flow:
        realm = table.state.realm
        if realm.round:
            tell_scores(table)
        if realm.round and realm.round == table.options.rounds:
            end_game(table, f"The last round has been played, in {realm.year}.", scored=True)
            return None
        if all(house.standing in ("watching", "entering") for house in realm.houses.values()):
            end_game(table, "Every house has died out.", scored=False)
            return None
        realm.year += table.tables.start.years_a_round * bool(realm.round)
        realm.round, realm.turns = realm.round + 1, 0
        _enter_phase(table, "dynasty")
        table.tell(f"Round {realm.round} begins, in the year {realm.year}.", rule="BH3")
        lapse(table)
        thin_courts(table)
        for seat in list(table.state.arrivals):
            if not arrive(table, seat):
                table.spawn(invite(table, seat))
        beaten = [invite(table, seat, beaten=True) for seat, house in realm.houses.items() if house.standing == "out"]
        return fork(*beaten, DynastyPhase(), then=self.festivals)

    def festivals(self, table: RoyalTable) -> Flow:
        _enter_phase(table, "festivals")
        return call(FestivalsPhase(), then=self.campaign)

    def campaign(self, table: RoyalTable) -> Flow:
        realm = table.state.realm
        _enter_phase(table, "campaign")
        for who in realm.characters.values():
            if who.captor:
                fall_out(table, who, realm.ruler(realm.courts[who.court]), "who has paid no ransom", "BH2")
        return call(CampaignPhase(), then=self.settlement)

    def settlement(self, table: RoyalTable) -> Flow:
        _enter_phase(table, "settlement")
        return call(SettlementPhase(), then=self.dynasty)
