"""What every phase of a turn works with: the table, its geometry, and each audience's account of what happens."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from skirmish.rules import hiding, sight
from skirmish.rules.armoury import Weapon
from skirmish.rules.forces import Troop
from skirmish.rules.ground import Ground, ground_of
from skirmish.rules.parts import Prize
from skirmish.rules.reel import Act, Beat, Reel, Stroke
from skirmish.rules.state import (
    ATTACKERS,
    DEFENDERS,
    SIDES,
    Eyes,
    Figure,
    Raid,
    RaidTable,
    Regalia,
    Side,
    Unit,
    enemy_of,
)
from skirmish.rules.terrain import Spot
from tabletop.dice import Roll
from tabletop.events import Fact
from tabletop.news import Mark, Marks, bad, notable
from tabletop.seats import PUBLIC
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

    def __init__(self, raid: Raid, eyes: Eyes) -> None:
        self.raid, self.eyes = raid, eyes
        self.last = sight.scene(raid, eyes)
        self.reel = Reel.model_construct(turn=raid.turn, start=self.last, acts=[])
        self.beats: list[Beat] = []

    def cut(self, title: str, tracks: dict[str, list[Spot]], dawn: bool) -> None:
        now, before = sight.scene(self.raid, self.eyes), {mark.key: mark for mark in self.last.marks}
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
        self.ground: Ground = ground_of(self.scenario.terrain, self.raid.ruined, self.tables)
        self.hidden = {key for key, unit in self.raid.units.items() if unit.hidden}  # As this phase began.
        hiders = {self.raid.units[key].side for key in self.hidden}
        self.secretive = [side for side in SIDES if side in hiders or (side == ATTACKERS and self.raid.stealth)]
        audiences = [(), (ATTACKERS,), (DEFENDERS,), SIDES]
        self.cameras = {eyes: Camera(self.raid, eyes) for eyes in audiences if set(eyes) <= set(self.secretive)}
        self.whole, self.public = self.camera(*SIDES), self.camera()
        self.tracks: dict[str, list[Spot]] = {}
        self.charged: set[str] = set()
        self.called_back: set[str] = set()
        self.lit: dict[str, Spot] = {}  # Where each figure set a stick.
        self.hurts: list[Hurt] = []
        self.busy: set[str] = set()  # Figures that can't shoot again this turn.
        self._looked = False

    @property
    def prize(self) -> Prize:
        """Only for rules that apply when there is one, as is the next."""
        assert self.scenario.parts.prize
        return self.scenario.parts.prize

    @property
    def regalia(self) -> Regalia:
        assert self.raid.regalia
        return self.raid.regalia

    def camera(self, *sides: Side) -> Camera:
        """A side that has no secrets shares the public's."""
        return self.cameras[tuple(side for side in self.secretive if side in sides)]

    def troop(self, figure: Figure) -> Troop:
        return self.scenario.troops[figure.troop]

    def weapon(self, figure: Figure) -> Weapon:
        return self.tables.weapons[figure.weapon]

    def witnessed(self, *figures: Figure) -> bool:
        return self.raid.alerted and not any(map(self.raid.concealed, figures))

    def in_the_open(self, unit: Unit) -> bool:
        """Whether everyone is told what it does, wherever it is."""
        return sight.knows_unit(self.raid, unit, ())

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
        """What isn't `public` is told to the attackers alone, and a hidden unit's doings to its side alone.

        A lone mark of `news` is for the unit's seat.
        """
        text = text[0].upper() + text[1:]
        seat = self.raid.units[unit].seat if unit else None
        insiders = None if public else ATTACKERS
        if unit and self.raid.units[unit].hidden:
            insiders = self.raid.units[unit].side
        to = seats_of(self.table, insiders) if insiders else None
        self.table.tell(text, rule=rule, to=to, seat=seat, working=working, dice=dice, fact=fact, news=news)
        faces = [(roll.sides, face) for roll in dice for face in roll.faces]
        drawn = [Stroke(kind, sight.rounded(start), sight.rounded(end), hit) for kind, start, end, hit in strokes]
        beat = Beat.model_construct(text=text, rule=rule, dice=faces, strokes=drawn)
        for camera in self.cameras.values():
            if not insiders or insiders in camera.eyes:
                camera.beats.append(beat)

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
            for camera in self.cameras.values():
                if ATTACKERS not in camera.eyes:
                    camera.beats.append(Beat(text=text, rule=rule))

    def look(self) -> None:
        self._looked = True
        sight.look(self.raid, self.tables, self.ground)
        # A unit that has been found keeps watch in its turn, and may find others.
        while self.hidden and (found := hiding.discoveries(self.raid, self.tables, self.ground, self.tracks)):
            for unit, reason in found:
                self.reveal(unit.key, reason)

    def reveal(self, key: str, reason: str) -> None:
        """RH12. In a raid, attackers who are no longer hidden may still be out of sight."""
        unit = self.raid.units[key]
        if not unit.hidden:
            return
        unit.hidden = False
        sight.look(self.raid, self.tables, self.ground)
        public = self.in_the_open(unit) or any(map(self.witnessed, self.raid.members(key, "up")))
        headline, topic = f"{unit.name} came out of hiding", f"found-{key}"
        news = dict.fromkeys(seats_of(self.table, enemy_of(unit.side)), bad(headline, topic))
        news |= dict.fromkeys([PUBLIC, unit.seat], notable(headline, topic))
        self.tell(f"{unit.name}: {reason}, and no longer hidden.", "RH12", public=public, unit=key, news=news)

    def cut(self, title: str, dawn: bool = False) -> None:
        """End a phase. If nobody walked, looked or was told of in it, the table is as it was last filmed."""
        if not (dawn or self.tracks or self._looked or self.whole.beats or self.public.beats):
            return
        self._looked = False
        figures, open_tracks = self.raid.figures, self._open_tracks()
        for camera in self.cameras.values():
            shown = {
                key: way for key, way in self.tracks.items() if key in open_tracks or figures[key].side in camera.eyes
            }
            camera.cut(title, shown, dawn)
        self.tracks = {}
        self.hidden = {key for key in self.hidden if self.raid.units[key].hidden}

    def _open_tracks(self) -> set[str]:
        """The public never sees a hidden figure walk, and a raider only if it was in sight at every turn of its way."""
        figures, known = self.raid.figures, {mark.key for mark in self.public.last.marks}
        tracks = {key: track for key, track in self.tracks.items() if figures[key].unit not in self.hidden}
        shown = {key for key in tracks if figures[key].side == DEFENDERS or not self.raid.stealth}
        followed = {
            key: track for key, track in tracks.items() if key in known and key not in shown and figures[key].seen
        }
        if followed:
            bends = [spot for track in followed.values() for spot in track[1:-1]]
            seen = iter(sight.watched(self.raid, self.tables, self.ground, bends))
            shown |= {key for key, track in followed.items() if sum(next(seen) for _ in track[2:]) == len(track) - 2}
        return shown
