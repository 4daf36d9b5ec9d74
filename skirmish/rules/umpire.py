"""What every phase of a turn works with: the table, its geometry, and the two accounts of what happens."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skirmish.rules import sight
from skirmish.rules.ground import Ground, ground_of
from skirmish.rules.reel import Act, Beat, Reel, Stroke
from skirmish.rules.scenario import Troop
from skirmish.rules.state import ATTACKERS, DEFENDERS, Figure, Raid, RaidTable, Side
from skirmish.rules.tables import Weapon
from skirmish.rules.terrain import Spot
from tabletop.dice import Roll
from tabletop.events import Fact
from tabletop.news import Mark, Marks
from tabletop.wording import listed


def seats_of(table: RaidTable, side: Side) -> list[str]:
    return [seat.key for seat in table.seats.values() if seat.side.lower() == side]


class Hurt(NamedTuple):
    """A shot, blow or blast that told, with its line of working. `public` is whether the camp saw it."""

    victim: Figure
    by: Figure | None
    line: str
    dice: Sequence[Roll]
    public: bool


class Camera:
    """Films one audience's reel."""

    def __init__(self, raid: Raid, all_seeing: bool) -> None:
        self.raid, self.all_seeing = raid, all_seeing
        self.last = sight.scene(raid, all_seeing)
        self.reel = Reel.model_construct(turn=raid.turn, start=self.last, acts=[])
        self.beats: list[Beat] = []

    def cut(self, title: str, tracks: dict[str, list[Spot]], dawn: bool) -> None:
        now, before = sight.scene(self.raid, self.all_seeing), {mark.key: mark for mark in self.last.marks}
        changed = [mark for mark in now.marks if before.pop(mark.key, None) != mark]
        if changed or before or self.beats or now.things != self.last.things:
            act = Act.model_construct(
                title=title,
                tracks={key: [sight.rounded(spot) for spot in track] for key, track in tracks.items()},
                beats=self.beats,
                changed=changed,
                vanished=list(before),
                things=now.things,
                dawn=dawn,
            )
            self.reel.acts.append(act)
        self.last, self.beats = now, []


class Umpire:
    """Lives for one turn, so nothing here is stored."""

    def __init__(self, table: RaidTable) -> None:
        self.table, self.raid, self.tables = table, table.state, table.tables
        self.scenario = table.tables.scenario
        self.prize = self.scenario.parts.prize
        self.ground: Ground = ground_of(self.scenario.terrain, self.raid.ruined, self.tables)
        self.attackers = seats_of(table, ATTACKERS)
        self.whole, self.public = Camera(self.raid, True), Camera(self.raid, False)
        self.tracks: dict[str, list[Spot]] = {}
        self.charged: set[str] = set()
        self.called_back: set[str] = set()
        self.lit: dict[str, Spot] = {}  # Where each figure set a stick.
        self.hurts: list[Hurt] = []
        self.busy: set[str] = set()  # Figures that can't shoot again this turn.

    def troop(self, figure: Figure) -> Troop:
        return self.scenario.troops[figure.troop]

    def weapon(self, figure: Figure) -> Weapon:
        return self.tables.weapons[figure.weapon]

    def witnessed(self, *figures: Figure) -> bool:
        return self.raid.alerted and all(figure.seen or figure.side == DEFENDERS for figure in figures)

    def tell(
        self,
        text: str,
        rule: str,
        *,
        public: bool = True,
        unit: str | None = None,
        working: Iterable[str] = (),
        dice: Sequence[Roll] = (),
        strokes: Iterable[Stroke] = (),
        fact: Fact | None = None,
        news: Mark | Marks | None = None,
    ) -> None:
        """What isn't `public` is told to the attackers alone. A lone mark of `news` is for the unit's seat."""
        text = text[0].upper() + text[1:]
        seat = self.raid.units[unit].seat if unit else None
        to = None if public else self.attackers
        self.table.tell(text, rule=rule, to=to, seat=seat, working=working, dice=dice, fact=fact, news=news)
        faces = [(roll.sides, face) for roll in dice for face in roll.faces]
        drawn = [Stroke(kind, sight.rounded(start), sight.rounded(end), hit) for kind, start, end, hit in strokes]
        beat = Beat.model_construct(text=text, rule=rule, dice=faces, strokes=drawn)
        self.whole.beats.append(beat)
        if public:
            self.public.beats.append(beat)

    def for_sides(self, attackers: Mark | None = None, defenders: Mark | None = None) -> dict[str, Mark]:
        """News for every seat of a side. A side that isn't told of the event gets none."""
        marks = {ATTACKERS: attackers, DEFENDERS: defenders}
        return {seat: mark for side, mark in marks.items() if mark for seat in seats_of(self.table, side)}

    def tell_unseen(self, victims: Sequence[Figure], rule: str) -> None:
        """An alerted camp knows its own casualties, even when it doesn't see who struck."""
        if victims and self.raid.alerted:
            text = f"Struck by an unseen hand: {listed(dict.fromkeys(victim.name for victim in victims))}."
            defenders = seats_of(self.table, DEFENDERS)
            self.table.tell(text, rule=rule, to=defenders)
            self.public.beats.append(Beat(text=text, rule=rule))

    def look(self) -> None:
        sight.look(self.raid, self.tables, self.ground)

    def cut(self, title: str, dawn: bool = False) -> None:
        """End a phase. The public sees an attacker walk only if it was in sight at every turn of its way."""
        figures, known = self.raid.figures, {mark.key for mark in self.public.last.marks}
        shown = {key: track for key, track in self.tracks.items() if figures[key].side == DEFENDERS}
        followed = {key: track for key, track in self.tracks.items() if key in known and figures[key].seen}
        if followed:
            bends = [spot for track in followed.values() for spot in track[1:-1]]
            seen = iter(sight.watched(self.raid, self.tables, self.ground, bends))
            shown |= {
                key: track for key, track in followed.items() if sum(next(seen) for _ in track[2:]) == len(track) - 2
            }
        self.whole.cut(title, self.tracks, dawn)
        self.public.cut(title, shown, dawn)
        self.tracks = {}
