"""What a rehearsal shows of each order: the way that it takes, what comes of it, and what it wastes or gives up."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from math import dist
from typing import Any, NamedTuple

from skirmish.rules.aim_words import place_name
from skirmish.rules.dynamite import wreckage
from skirmish.rules.gates import batterers, gate_name, percent_to_force
from skirmish.rules.ground import middle
from skirmish.rules.progress import on_edge
from skirmish.rules.rehearsal import MOST_TURNS, Aim, RehearsedTurn, rehearse
from skirmish.rules.sight import rounded
from skirmish.rules.state import ATTACKERS, CARRY_ON, ON_TABLE, Figure
from skirmish.rules.terrain import Spot
from skirmish.rules.view import RaidView
from tabletop.wording import counted, listed

MOST_NAMED = 3


class Note(NamedTuple):
    text: str
    rule: str
    warning: bool = False


@dataclass(frozen=True)
class Forecast:
    """`points` is one figure's way, with `halts` where its turns end. `places` is where all stand after this turn."""

    who: str
    name: str
    points: list[Spot]
    halts: list[Spot]
    turns: int
    places: dict[str, Spot]
    targets: list[Spot]
    blasts: list[Spot]
    notes: list[Note]


def forecasts(view: RaidView, rows: Sequence[Mapping[str, Any]]) -> list[Forecast]:
    """One for each of the viewer's units, and for each figure that is ordered apart."""
    turns = list(rehearse(view, rows))
    raid, given = turns[0].before, {row["who"] for row in rows if row["do"] != CARRY_ON}
    found = []
    for unit in view.obedient_units:
        members = raid.members(unit.key, "waiting", *ON_TABLE)
        followers = [each for each in members if not each.command and not each.posted]
        groups = {unit.key: followers} if followers or unit.key in given else {}
        groups |= {each.key: [each] for each in members if each.command}
        found += [Course(view, turns, who, figures, who in given).forecast() for who, figures in groups.items()]
    return found


def _few(names: Iterable[str]) -> str:
    names = list(dict.fromkeys(names))
    if len(names) > MOST_NAMED + 1:
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} others"]
    return listed(names)


class Course:
    """One order's part in a rehearsal, as far as its first close combat. After that all depends on the dice."""

    def __init__(
        self, view: RaidView, turns: list[RehearsedTurn], who: str, figures: list[Figure], given: bool
    ) -> None:
        self.view, self.who, self.figures, self.given = view, who, figures, given
        self.keys = {figure.key for figure in figures}
        self.raid = raid = turns[0].before
        self.unit = raid.units.get(who) or raid.units[figures[0].unit]
        self.command = raid.command_of(figures[0]) if figures else self.unit.command
        fighting = next((index for index, turn in enumerate(turns) if self._foes_in(turn)), len(turns))
        self.turns = turns[: fighting + 1]
        self.prize = view.tables.scenario.prize_name

    def forecast(self) -> Forecast:
        first, leader = self.turns[0], self._leader()
        tracks = [turn.tracks[leader] for turn in self.turns if leader in turn.tracks]
        aims = self._first_volley[1] if self._first_volley else []
        foes = self._foes_in(self.turns[-1]) or [aim.target for aim in aims]
        return Forecast(
            who=self.who,
            name=(self.raid.units.get(self.who) or self.raid.figures[self.who]).name,
            points=[rounded(spot) for track in tracks for spot in track],
            halts=[rounded(track[-1]) for track in tracks[:-1]],
            turns=max((turn.number - first.number + 1 for turn in self.turns if leader in turn.tracks), default=0),
            places={key: rounded(first.after.figures[key].at) for key in sorted(self.keys & set(first.tracks))},
            targets=list(dict.fromkeys(rounded(foe.at) for foe in foes)),
            blasts=[rounded(at) for _, _, at in self._sticks_lit()],
            notes=self._notes(),
        )

    def _leader(self) -> str:
        """The figure whose way is drawn: the one who does the deed, or else comes nearest the place."""
        doers = [sapper.key for _, sapper, _ in self._sticks_lit()]
        doers += [key for turn in self.turns if (key := turn.after.bearer) and key in self.keys]
        aim = self.command.route[-1] if self.command.route else middle([each.at for each in self.figures] or [(0, 0)])
        gaps = [
            (dist(spot, aim), key)
            for turn in self.turns
            for key in self.keys & set(turn.tracks)
            for spot in turn.tracks[key]
        ]
        return doers[0] if doers else min(gaps, default=(0, ""))[1]

    def _when(self, turn: RehearsedTurn) -> str:
        return "this turn" if turn.number == self.view.turn else f"on turn {turn.number}"

    def _notes(self) -> list[Note]:
        hindrances = list(self._hindrances())
        deeds = [*self._shooting(), *self._fighting(), *self._fuses(), *self._spoils(), *self._leaving()]
        deeds += self._gates()
        notes = [
            *hindrances,
            *self._march(),
            *self._no_way(),
            *self._sentries(),
            *deeds,
            *self._waste(bool(deeds)),
            *self._dangers(),
        ]
        notes += [*self._showing(), *self._holding()]
        if not notes:
            waiting = all(self.turns[-1].after.figures[key].pose == "waiting" for key in self.keys)
            return [Note("Stays off the table.", "R8") if waiting else Note("Stays put.", "RH2")]
        return notes

    def _showing(self) -> Iterator[Note]:
        """Guns and bows are only aimed in a rehearsal, and blows aren't struck, so both are counted here."""
        for turn in self.turns if self.unit.hidden else ():
            shoots = any(aim.shooter.key in self.keys for aim in (*turn.arrows, *turn.shots))
            if shoots or self._foes_in(turn) or not turn.after.units[self.unit.key].hidden:
                yield Note(f"Gives away their hiding place {self._when(turn)}.", "RH12", True)
                return

    def _holding(self) -> Iterator[Note]:
        figures = [self.turns[-1].after.figures[key] for key in self.keys]
        for aim in self.view.tables.scenario.victory.aims(self.unit.side, "hold"):
            if aim.at and any(each.pose == "up" and dist(each.at, aim.at) <= aim.radius for each in figures):
                hidden = self.turns[-1].after.units[self.unit.key].hidden
                why = "but can't hold it from hiding until the last turn" if hidden else "to hold it"
                yield Note(f"Ends at {place_name(aim)}, {why}.", "RH14")

    def _hindrances(self) -> Iterator[Note]:
        first = self.turns[0]
        if self.unit.arrives >= first.number:
            yield Note(f"Due on the table on turn {self.unit.arrives}.", "RH13")
        moving = bool(self.command.route) or self.command.do not in ("hold", "fire")
        if self.unit.nerve == "halted" and moving:
            yield Note("Halted: nobody moves until the unit rallies.", "RH6", True)
        if self.unit.nerve == "falling-back":
            yield Note("Falling back, whatever is ordered, until the unit rallies.", "RH6", self.given)
        posted = any(token.key == self.who and token.posted for token in self.view.figures)
        if posted and not self.raid.figures[self.who].posted:
            yield Note("Gives up the post for good.", "R5", self.command.do != "rejoin")
        for turn in self.turns:
            called = [each for each in self.figures if each.key in turn.called_back]
            if called and self.who in self.keys:
                yield Note(
                    f"Too far from the unit: runs back to it {self._when(turn)}, and drops this order.", "R16", True
                )
                break
            if called and turn is first:
                yield Note(
                    f"Too far from the rest, and going back to them: {_few(each.name for each in called)}.", "R16"
                )
        held = [each.name for each in self.figures if each.key in first.locked]
        if held and moving:
            yield Note(f"Held in close combat: {_few(held)}.", "RH2", self.command.do != "charge")
        if not (self.given and moving):
            return
        if asleep := sum(each.pose == "asleep" for each in self.figures):
            yield Note(f"{counted(asleep, 'figure is', 'figures are')} asleep, and can't act yet.", "R14")
        if apart := [each.name for each in self.raid.members(self.who, *ON_TABLE) if each.command]:
            yield Note(f"Not following this order, as they have their own: {_few(apart)}.", "RH2")
        if self.command.do == "sneak" and self.raid.alerted:
            sneaking = "The alarm is up: sneaking" if self.view.tables.scenario.parts.asleep else "Sneaking"
            yield Note(f"{sneaking} is slower, and gives up their shots.", "RH2", True)

    def _march(self) -> Iterator[Note]:
        first, last = self.turns[0], self.turns[-1]
        moves = [turn for turn in self.turns if self.keys & set(turn.tracks)]
        if not moves:
            return
        lengths = [sum(dist(*step) for step in pairwise(first.tracks.get(key, []))) for key in self.keys]
        text = f'Moves {round(max(lengths), 1):g}" this turn' if moves[0] is first else "Waits this turn"
        if (
            self.command.do not in ("go", "sneak")
            or self._foes_in(last)
            or any(self._gates())
            or any(t.called_back & {self.who} for t in moves)
        ):
            yield Note(f"{text}.", "RH2")
        elif arrival := next((turn for turn in self.turns if self._order_done(turn)), None):
            yield Note(f"{text}, and arrives{'' if arrival is first else ' ' + self._when(arrival)}.", "RH2")
        elif last.number == self.view.last_turn:
            yield Note(f"{text}, but the battle ends before they arrive.", "RH1", True)
        else:
            yield Note(f"{text}, and hasn't arrived by turn {last.number}.", "RH2")

    def _no_way(self) -> Iterator[Note]:
        ground, start = self.view.ground, self.figures[0].at if self.figures else None
        if start and not all(ground.ways.joins(start, ground.beside(spot, start)) for spot in self.command.route):
            yield Note("There is no way there: it is walled in, or across a river.", "RH9", True)

    def _gates(self) -> Iterator[Note]:
        ground = self.view.ground
        for turn in self.turns:
            for key, figures in batterers(ground, turn.after, self.unit.side, turn.locked).items():
                if any(figure.key in self.keys for figure in figures):
                    gate = ground.barred[key].gate
                    odds = f"{percent_to_force(gate, len(figures))}% to force it"
                    alarm = "" if self.raid.alerted else " That raises the alarm."
                    yield Note(f"Batters {gate_name(gate)} {self._when(turn)}: {odds}.{alarm}", "RH10", bool(alarm))
                    return

    def _order_done(self, turn: RehearsedTurn) -> bool:
        return all(turn.after.command_of(turn.after.figures[key]).do == "hold" for key in self.keys)

    def _sentries(self) -> Iterator[Note]:
        named = set()
        for turn in self.turns:
            for passing in turn.passings:
                if passing.figure.key in self.keys and passing.sentry.key not in named:
                    named.add(passing.sentry.key)
                    odds = passing.odds
                    risk = f"{odds['alarm']}% alarm, {odds['freeze']}% freeze, {odds['knife']}% he is knifed"
                    shot = any(aim.target is passing.sentry for aim in turn.arrows)
                    when = f"{self._when(turn)}{', unless an arrow fells him' if shot else ''}"
                    yield Note(f"Rolls to pass {passing.sentry.name} {when}: {risk}.", "RH4", True)

    @cached_property
    def _first_volley(self) -> tuple[str, list[Aim]] | None:
        for turn in self.turns:
            for timing, aims in ((", before anyone moves", turn.arrows), ("", turn.shots)):
                if ours := [aim for aim in aims if aim.shooter.key in self.keys]:
                    return f"{self._when(turn)}{timing}", ours
        return None

    def _shooting(self) -> Iterator[Note]:
        if not self._first_volley:
            return
        when, aims = self._first_volley
        low, high = min(aim.percent for aim in aims), max(aim.percent for aim in aims)
        chance = f"{low}%" if low == high else f"{low} to {high}%"
        targets = _few(aim.target.name for aim in aims)
        yield Note(f"{counted(len(aims), 'shot')} at {targets} {when}: {chance} to hit.", "RH5")
        named = self.command.target
        if self.command.do == "fire" and not any(named in (None, aim.target.key, aim.target.unit) for aim in aims):
            yield Note("The target that you named is out of range or sight.", "RH5", True)
        if not self.raid.alerted and any(self.view.tables.weapons[aim.shooter.weapon].gun for aim in aims):
            yield Note("A gunshot raises the alarm.", "R9", True)

    def _foes_in(self, turn: RehearsedTurn) -> list[Figure]:
        pairs = turn.fights if self.unit.side == ATTACKERS else [(other, one) for one, other in turn.fights]
        return list({foe.key: foe for ours, foe in pairs if ours.key in self.keys}.values())

    def _fighting(self) -> Iterator[Note]:
        if not (foes := self._foes_in(self.turns[-1])):
            return
        text = f"Fights {_few(foe.name for foe in foes)} {self._when(self.turns[-1])}"
        if any(foe.pose == "asleep" for foe in foes):
            text += f", at {self.view.tables.camp.sleeper_bonus:+} against a sleeper"
        yield Note(f"{text}." if self.raid.alerted else f"{text}. Any who lives raises the alarm.", "RH5")
        last = self.turns[-1]
        for figure in self.figures:
            if figure.key == last.after.bearer and any(figure.key in (a.key, b.key) for a, b in last.fights):
                yield Note(f"{figure.name} must drop {self.prize} to fight.", "R22", True)

    def _sticks_lit(self) -> Iterator[tuple[RehearsedTurn, Figure, Spot]]:
        for turn in self.turns:
            for sapper in self.figures:
                if sapper.key in turn.lit:
                    yield turn, sapper, turn.lit[sapper.key]

    def _fuses(self) -> Iterator[Note]:
        blast = self.view.tables.dynamite.blast
        for turn, sapper, at in self._sticks_lit():
            foes = [each for each in self.raid.figures.values() if each.side != sapper.side and each.pose in ON_TABLE]
            caught = sum(dist(foe.at, at) <= blast for foe in foes)
            harm = wreckage(self.view.ground, self.view.ground.within(at, blast))
            harm += [counted(caught, "defender")] if caught else []
            text = f"{sapper.name} lights a stick {self._when(turn)}"
            if harm:
                yield Note(f"{text}. Its blast reaches {listed(harm)}.", "R19")
            else:
                yield Note(f"{text}, but no wall, hut or enemy is in its blast.", "R19", True)
        pulls = (turn for turn in self.turns if any(fuse not in turn.after.fuses for fuse in turn.before.fuses))
        if self.command.do == "pull" and (pull := next(pulls, None)):
            yield Note(f"Tries the fuse {self._when(pull)}.", "R20", pull is not self.turns[0])

    def _spoils(self) -> Iterator[Note]:
        for turn in self.turns:
            bearer = turn.after.bearer
            if bearer and bearer in self.keys and not turn.before.bearer:
                yield Note(f"{self.raid.figures[bearer].name} lifts {self.prize} {self._when(turn)}.", "R22")
                if left := turn.before.figures[bearer].spares - turn.after.figures[bearer].spares:
                    yield Note(f"That leaves {counted(left, 'captured gun')} behind.", "R22", True)
            if self.command.do == "free" and turn.before.freed != turn.after.freed and self._order_done(turn):
                yield Note(f"Frees the captives {self._when(turn)}.", "RH7")
                return

    def _leaving(self) -> Iterator[Note]:
        last = self.turns[-1]
        gone = [last.after.figures[key] for key in self.keys if last.after.figures[key].pose == "gone"]
        if not gone:
            return
        turn = next(each for each in self.turns if all(each.after.figures[one.key].pose == "gone" for one in gone))
        if last.ending and last.ending.way == "regalia" and self._has_the_prize():
            yield Note(f"Carries {self.prize} off {self._when(last)}, which wins.", "R24")
            return
        guns = sum(figure.guns for figure in gone)
        spoils = f", with {counted(guns, 'captured gun')}" if guns else ""
        scenario = self.view.tables.scenario
        escapes = any(
            aim.who in (None, figure.key, figure.unit) and on_edge(scenario.terrain, figure.at, aim.edge)
            for aim in scenario.victory.aims(self.unit.side, "escape")
            for figure in gone
        )
        if escapes:
            yield Note(f"Gets away {self._when(turn)}{spoils}, which counts toward your objective.", "RH14")
        else:
            yield Note(f"Leaves the table for good {self._when(turn)}{spoils}.", "RH2", not guns)
        if last.ending and last.ending.way != "regalia" and last.ending.winner:
            won = last.ending.winner == self.unit.side
            yield Note(f"The battle then ends, and you {'win' if won else 'lose'}.", "R24", not won)

    def _has_the_prize(self) -> bool:
        return any(turn.before.bearer in self.keys for turn in self.turns) or self.command.do == "take"

    def _waste(self, any_deed: bool) -> Iterator[Note]:
        """An order that comes to nothing in all the turns that were rehearsed."""
        do, last = self.command.do, self.turns[-1]
        if do == "fire" and self.unit.arrives <= last.number and not self._first_volley and not self._foes_in(last):
            yield Note("No shot: nobody that they may fire at is in range and sight.", "RH5", True)
        if (
            any_deed
            or self.unit.arrives > last.number
            or self.unit.nerve != "steady"
            or (last.ending and do != "leave")
        ):
            return
        if do == "take" and last.after.bearer:
            yield Note(f"Follows whoever has {self.prize}.", "R22")
        elif do in ("charge", "dynamite", "pull", "take", "free", "leave"):
            cut_off = not last.still and (len(self.turns) == MOST_TURNS or last.number == self.view.last_turn)
            text = (
                f"This isn't done by turn {last.number}." if cut_off else "Nothing comes of this order as things stand."
            )
            yield Note(text, "RH2", True)

    def _dangers(self) -> Iterator[Note]:
        """Fuses that are burning now, and those that the side lights later."""
        blast = self.view.tables.dynamite.blast
        for turn in self.turns:
            fuses = [fuse for fuse in turn.after.fuses if turn is self.turns[0] or fuse not in turn.before.fuses]
            here = [turn.after.figures[each.key] for each in self.figures]
            near = [each for each in here if each.pose == "up" and any(dist(each.at, f.at) <= blast for f in fuses)]
            if near:
                yield Note(f"In the blast of a lit fuse {self._when(turn)}: {_few(e.name for e in near)}.", "R19", True)
                return
