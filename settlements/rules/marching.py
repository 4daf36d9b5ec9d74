"""The turns that follow a window of army orders, which stop for the battles that aren't quick (BH5)."""

from settlements.rules.affairs import settle_affairs
from settlements.rules.dispatches import record_turn, tell_of_march
from settlements.rules.field import Field, Log
from settlements.rules.state import RoyalTable
from settlements.rules.turns import play_turn, resume_turn
from tabletop.battles import BattleResult
from tabletop.news import minor
from tabletop.steps import Flow, Step, fork


class Marching(Step[RoyalTable], name="marching"):
    """It plays to the end of the turn `until`, or without one, of the campaign, whose length a ruling can change."""

    until: int | None
    log: Log | None = None

    def start(self, table: RoyalTable) -> Flow:
        field = Field(table)
        self.log = field.log
        if not field.realm.turns:
            record_turn(field)
        return self._play_on(field)

    def fought(self, table: RoyalTable) -> Flow:
        field = Field(table, self.log)
        resume_turn(field, [each and BattleResult.model_validate(each) for each in table.result])
        return self._end_turn(field) or self._play_on(field)

    def _end_turn(self, field: Field) -> Flow:
        if field.log.waiting:
            settle_affairs(field.table)
            return fork(*field.steps, then=self.fought)
        record_turn(field)
        return None

    def _play_on(self, field: Field) -> Flow:
        table, realm = field.table, field.realm
        until = table.state.length if self.until is None else self.until
        while realm.turns < until:
            play_turn(field)
            if wait := self._end_turn(field):
                return wait
        tell_of_march(field, until)
        if self.until is None:
            for court in realm.courts.values():
                if court.camp and realm.armies[court.key].hex in realm.map.land:
                    court.camp = realm.armies[court.key].hex
            table.tell(f"The campaign ends after {realm.turns} turns.", rule="BH5", news=minor(topic="campaign"))
        settle_affairs(table)
        return None
