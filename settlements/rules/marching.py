"""The turns of a campaign: all armies step, then fight, then do what their stance says (BH5)."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import NamedTuple

from settlements.rules.battle import Side, controller, field_side, fight, risk_capture, town_side
from settlements.rules.facts import Banner, Marched, Turn, seat_of, tell, town_topic
from settlements.rules.landing import roll_landing
from settlements.rules.state import Court, March, Realm, RoyalTable, Settlement
from settlements.rules.upgrades import court_effect, developments, effect
from settlements.rules.ways import ways_of
from tabletop import hexes
from tabletop.hexes import Hex
from tabletop.news import bad, good, grave, minor, notable, triumph
from tabletop.seats import PUBLIC
from tabletop.wording import listed

AGGRESSIVE = ("raid", "sack", "besiege")


class Deed(NamedTuple):
    """Something that an army does. A `loss` is something that it wastes or gives up."""

    turn: int
    text: str
    loss: bool = False


def place_name(realm: Realm, hex: Hex) -> str:
    return next((f"{town.name} ({hex})" for town in realm.settlements.values() if town.hex == hex), hex)


def march(table: RoyalTable, until: int) -> None:
    """Play on to the end of turn `until`, and tell the whole of it for the replay."""
    realm = table.state.realm
    field, first = Field(table), realm.turns + 1
    turns = [field.picture()] if first == 1 else []
    while realm.turns < until:
        realm.turns += 1
        field.play_turn()
        turns.append(field.picture())
    working = [f"Turn {turn.number}: {line}" for turn in turns for line in turn.news]
    fact = Marched(round=realm.round, year=realm.year, turns=turns)
    table.tell(
        f"The armies have marched for turns {first} to {until}.",
        rule="BH5",
        working=working,
        fact=fact,
        news=minor(topic="campaign"),
    )
    field.report()


class Field:
    def __init__(self, table: RoyalTable) -> None:
        self.table, self.tables, self.realm = table, table.tables, table.state.realm
        self.marches = table.state.marches
        self.towns = {town.hex: town for town in self.realm.settlements.values()}
        self.courts = table.shuffled((self.realm.courts[key] for key in self.realm.armies), "who acts first")
        self.news: list[str] = []
        self.battles: list[Hex] = []
        self.deeds: dict[str, list[Deed]] = defaultdict(list)
        self.taken: dict[str, Counter[str]] = defaultdict(Counter)
        self.raids: Counter[tuple[str, str]] = Counter()
        self.ways = ways_of(self.realm, self.tables)
        self.landing: list[Court] = []
        self.left_behind: set[tuple[str, Hex]] = set()

    def _note(self, court: Court, text: str, loss: bool = False) -> None:
        self.news.append(text)
        self.deeds[court.key].append(Deed(self.realm.turns, text, loss))

    def _fight(self, attack: Side, defence: Side, opening: str) -> int:
        margin, text = fight(self.table, attack, defence, opening)
        self.news.append(text)
        return margin

    def report(self) -> None:
        """Tell of the raids, and tell each player what came of their orders. A stance is the player's secret."""
        realm = self.realm
        for (raider, victim), plunder in self.raids.items():
            court, town = realm.courts[raider], realm.settlements[victim]
            text = f"{court.name} raids the fields of {town.name}, and carries off {plunder} plunder."
            tell(
                self.table,
                text,
                "BH5",
                seat=court.seat,
                towns=[town],
                news={
                    seat_of(realm.master(town)): bad(f"{court.name} raids {town.name}, which loses {plunder} income")
                },
            )
        for key, army in realm.armies.items():
            court, order, deeds = realm.courts[key], self.marches[key], self.deeds[key]
            if not self._active(court) or not (deeds or order.route or order.stance != "hold"):
                continue
            did = [f"takes {listed(f'{n} {goods}' for goods, n in self.taken[key].items())}"] if self.taken[key] else []
            if not did and order.stance in ("gather", "raid"):
                did = [f"finds nothing to {order.stance}"]
            where = "still besieging" if army.siege else "at sea in" if army.hex in realm.map.sea else "at"
            did.append(f"is {where} {place_name(realm, army.hex)}")
            short = f", short of {place_name(realm, order.route[-1])}" if order.route else ""
            story = f"{', and '.join(did)}{short}"
            text, weight = f"The army of {court.name} {story}.", good if self.taken[key] else notable
            working = [f"Turn {deed.turn}: {deed.text}" for deed in deeds]
            self.table.tell(
                text,
                rule="BH5",
                to=[court.seat],
                seat=court.seat,
                working=working,
                news=weight(f"Your army from {court.name} {story}"),
            )

    def picture(self) -> Turn:
        realm = self.realm
        armies = [
            Banner(key=key, name=realm.courts[key].name, seat=realm.courts[key].seat, hex=army.hex, size=army.troops)
            for key, army in realm.armies.items()
            if army.troops
        ]
        holders = ((town, controller(realm, town)) for town in realm.settlements.values())
        towns = [
            Banner(key=town.key, name=town.name, seat=holder.seat if holder else None, hex=town.hex, size=town.growth)
            for town, holder in holders
        ]
        return Turn(number=realm.turns, armies=armies, towns=towns, battles=self.battles, news=self.news)

    def play_turn(self) -> None:
        self.news, self.battles, self.landing = [], [], []
        self._step()
        self._check_holds()
        for court in self.landing:
            self._oppose_landing(court)
        self._clash()
        for court in self.courts:
            if self._active(court):
                self._act(court)
        self._check_holds()

    def _active(self, court: Court) -> bool:
        army = self.realm.armies[court.key]
        return army.troops > 0 and not army.routed

    def _at_odds(self, one: Court, other: Court) -> bool:
        keen = self.marches[one.key].stance in AGGRESSIVE or self.marches[other.key].stance in AGGRESSIVE
        return keen and self._active(one) and self._active(other) and self.realm.hostile(one, other)

    def _step(self) -> None:
        armies, sea = self.realm.armies, self.realm.map.sea
        steps: dict[tuple[Hex, Hex], list[Court]] = defaultdict(list)
        for court in self.courts:
            if self._active(court) and (route := self.marches[court.key].route) and self._is_ready(court, route[0]):
                here = armies[court.key].hex
                # Enemies on land can't slip past each other: the later one stands, and they meet.
                oncoming = [] if here in sea or route[0] in sea else steps.get((route[0], here), [])
                if not any(self._at_odds(court, other) for other in oncoming):
                    steps[here, route[0]].append(court)
        for court in (court for movers in steps.values() for court in movers):
            army, route = armies[court.key], self.marches[court.key].route
            if army.siege and army.hex in self.towns and not self._sheltered(court):
                self._note(court, f"{court.name} breaks off its siege of {self.towns[army.hex].name}.", loss=True)
            left, army.hex, army.siege = army.hex, route.pop(0), 0
            self.marches[court.key].readied = False
            if army.hex in sea:
                self._sail(court, left)
            elif left in sea:
                self._land(court)
                continue
            if not route:
                self._note(court, f"{court.name} reaches {place_name(self.realm, army.hex)}.")

    def _is_ready(self, court: Court, there: Hex) -> bool:
        """Before it takes ship or fords a river, an army spends a turn where it stands (BH11, BH12)."""
        army, order = self.realm.armies[court.key], self.marches[court.key]
        embarks = self.ways.embarks(army.hex, there)
        if order.readied or not (embarks or self.ways.fords(army.hex, there)):
            return True
        order.readied = True
        task = f"gathers ships at {place_name(self.realm, army.hex)}" if embarks else f"seeks a ford at {there}"
        # Not in the replay, where it would give the route away.
        self.deeds[court.key].append(Deed(self.realm.turns, f"{court.name} {task}."))
        return False

    def _sail(self, court: Court, left: Hex) -> None:
        army, route, sea = self.realm.armies[court.key], self.marches[court.key].route, self.realm.map.sea
        if left not in sea:
            self._note(court, f"{court.name} puts to sea from {place_name(self.realm, left)}.")
        for _ in range(self.ways.sailing - 1):
            if route and route[0] in sea:
                army.hex = route.pop(0)

    def _land(self, court: Court) -> None:
        realm, army = self.realm, self.realm.armies[court.key]
        self.landing.append(court)
        self._note(court, f"{court.name} lands at {place_name(realm, army.hex)}.")
        self._weather(court)

    def _weather(self, court: Court) -> None:
        if roll_landing(self.table, court, place_name(self.realm, self.realm.armies[court.key].hex)):
            self._note(court, f"{court.name} loses a troop to the sea.", loss=True)

    def _oppose_landing(self, court: Court) -> None:
        """An army that holds beside the landing place falls on the invaders. One that is there meets them anyway."""
        hex = self.realm.armies[court.key].hex
        for other in self.courts:
            order, beside = self.marches[other.key], self.realm.armies[other.key].hex
            watching = order.stance == "hold" and not order.route and other not in self.landing
            ashore = beside in self.realm.map.land and hexes.distance(beside, hex) == 1
            if watching and ashore and self._at_odds(other, court) and not self._sheltered(court):
                self._field_battle(other, court, hex)

    def _side(self, court: Court, defending: bool = False) -> Side:
        """An army that has just landed has a die fewer, and no help from the ground."""
        landing = court in self.landing
        side = field_side(self.realm, self.tables, court, defending and not landing)
        side.dice["just landed"] = -landing
        return side

    def _check_holds(self) -> None:
        for town in self.towns.values():
            holder = self.realm.courts.get(town.held_by or "")
            if holder is None or (self._active(holder) and self.realm.armies[holder.key].hex == town.hex):
                continue
            town.held_by = None
            if self._active(holder):
                text = f"{holder.name} marches away from {town.name}, and gives it up."
            else:
                text = f"{holder.name} no longer holds {town.name}."
            self._note(holder, text, loss=True)
            news = {seat_of(self.realm.master(town)): good(), holder.seat: bad()}
            tell(self.table, text, "B21", seat=holder.seat, towns=[town], news=news)

    def _sheltered(self, court: Court) -> bool:
        town = self.towns.get(self.realm.armies[court.key].hex)
        return town is not None and not self.realm.hostile(court, controller(self.realm, town))

    def _clash(self) -> None:
        meetings: dict[Hex, list[Court]] = defaultdict(list)
        for court in self.courts:
            if not self._sheltered(court) and self.realm.armies[court.key].hex in self.realm.map.land:
                meetings[self.realm.armies[court.key].hex].append(court)
        for hex, courts in meetings.items():
            for pair in combinations(courts, 2):
                if self._at_odds(*pair):
                    attacker, defender = sorted(
                        pair, key=lambda court: self.marches[court.key].stance not in AGGRESSIVE
                    )
                    self._field_battle(attacker, defender, hex)

    def _field_battle(self, attacker: Court, defender: Court, hex: Hex) -> None:
        sides = self._side(attacker), self._side(defender, defending=True)
        opening = f"The army of {attacker.name} falls on that of {defender.name} at {hex}"
        self._fight(*sides, opening)
        self.battles.append(hex)

    def _act(self, court: Court) -> None:
        order, town = self.marches[court.key], self.towns.get(self.realm.armies[court.key].hex)
        if order.stance == "gather":
            self._gather(court)
        elif order.stance == "raid":
            self._raid(court)
        elif (
            order.stance != "hold"
            and town
            and not order.route
            and self.realm.hostile(court, controller(self.realm, town))
        ):
            self._attack(court, town, besieging=order.stance == "besiege")

    def _gather(self, court: Court) -> None:
        realm, army = self.realm, self.realm.armies[court.key]
        resource = realm.resources.get(army.hex)
        load = army.troops + court_effect(realm, self.tables, court, "gathering")
        if not resource or army.hex in realm.stripped:
            return
        if army.gathered < load:
            realm.stripped.append(army.hex)
            army.gathered += 1
            court.gain(resource, 1)
            self.taken[court.key][resource] += 1
            self._note(court, f"{court.name} gathers {resource} at {army.hex}.")
        elif (court.key, army.hex) not in self.left_behind:
            self.left_behind.add((court.key, army.hex))
            # Not in the replay, where it would give the stance away.
            text = f"{court.name} can carry only {load}, and leaves the {resource} at {army.hex}."
            self.deeds[court.key].append(Deed(realm.turns, text, loss=True))

    def _raid(self, court: Court) -> None:
        realm, hex = self.realm, self.realm.armies[court.key].hex
        near = (self.towns[each] for each in hexes.within(hex, 1) if each in self.towns)
        limit = self.tables.campaign.most_raids
        town = next((each for each in near if each.raided < limit and realm.hostile(court, realm.master(each))), None)
        if town is None or hex in realm.stripped or hex in realm.map.sea:
            return
        for other in self.courts:
            watching = self.marches[other.key].stance == "hold" and realm.armies[other.key].hex == town.hex
            if watching and self._sheltered(other) and self._at_odds(other, court):
                self._field_battle(other, court, hex)
        if self._active(court):
            realm.stripped.append(hex)
            town.raided += 1
            court.gain("plunder", 1)
            self.taken[court.key]["plunder"] += 1
            self.raids[court.key, town.key] += 1
            self._note(court, f"{court.name} raids the fields of {town.name} at {hex}, for 1 plunder.")

    def _attack(self, court: Court, town: Settlement, besieging: bool) -> None:
        realm, tables, army = self.realm, self.tables, self.realm.armies[court.key]
        relieving = not realm.hostile(court, realm.master(town))
        if town.sacked and not (besieging or relieving):
            self.marches[court.key] = March()
            return self._note(court, f"{court.name} finds {town.name} already sacked.", loss=True)
        if besieging and army.siege < effect(tables, town, "walls") - court_effect(realm, tables, court, "siege"):
            army.siege += 1
            text = f"{court.name} lays siege to {town.name}."
            if army.siege == 1:
                tell(
                    self.table,
                    text,
                    "BH5",
                    seat=court.seat,
                    towns=[town],
                    news={seat_of(controller(realm, town)): bad(topic=town_topic(realm, town, "assault"))},
                )
            return self._note(court, text)
        sides = self._side(court), town_side(realm, tables, town, walls=not besieging)
        margin = self._fight(*sides, f"The army of {court.name} storms {town.name}")
        self.battles.append(town.hex)
        if margin > 0:
            self.marches[court.key], army.siege = March(), 0
            town.held_by = None
            if not relieving:
                self.news.append(self._take(court, town) if besieging else self._sack(court, town, margin))

    def _sack(self, court: Court, town: Settlement, margin: int) -> str:
        table, standing = self.table, developments(self.tables, town)
        burnt = table.shuffled(standing, "what burns")[: 1 if margin < 3 else 2]
        knack = court_effect(self.realm, self.tables, court, "plunder")
        plunder = max(0, max(1, len(burnt) * self.tables.campaign.sack_plunder) + knack)
        for key in burnt:
            del town.upgrades[key]
        town.sacked += len(burnt)
        court.gain("plunder", plunder)
        names = listed(f"the {self.tables.upgrades[key].name}" for key in burnt) or "nothing"
        text = f"{court.name} sacks {town.name}, destroys {names} and carries off {plunder} plunder."
        tell(
            table,
            text,
            "B8",
            seat=court.seat,
            towns=[town],
            news={
                seat_of(self.realm.master(town)): grave(f"{court.name} sacks {town.name}, and destroys {names}"),
                court.seat: good(f"You sack {town.name}, for {plunder} plunder"),
            },
        )
        return text

    def _take(self, court: Court, town: Settlement) -> str:
        realm = self.realm
        fall = grave(f"{town.name} falls to the army of {court.name}", town_topic(realm, town, "loss"))
        news = {seat_of(controller(realm, town)): fall}
        news |= {PUBLIC: minor(), court.seat: triumph(f"You take {town.name}. Keep the army there to hold it")}
        town.held_by, town.guard = court.key, 0
        text = f"{town.name} falls to {court.name}."
        tell(self.table, text, "BH5", seat=court.seat, towns=[town], news=news)
        if home := realm.courts.get(town.key):
            for who in realm.members(home):
                if (who.title or who.key == home.ruler) and not who.captor and who.key != realm.armies[home.key].leader:
                    risk_capture(self.table, who, court)
        return text
