"""A turn summed up for each seat's news: its losses, its kills, and how its orders stand.

A defender's lines are made from the public reel and from blows that the camp saw, so they keep the mist's secrets.
"""

from collections.abc import Mapping, Sequence

from skirmish.rules.progress import Aim, aims_of
from skirmish.rules.reel import Mark
from skirmish.rules.state import ATTACKERS, DEFENDERS, IN_PLAY, Figure, Side
from skirmish.rules.umpire import Hurt, Umpire, seats_of
from tabletop import news
from tabletop.wording import counted, listed

ENEMY_IN_A_RAID = {ATTACKERS: "defender", DEFENDERS: "raider"}


def tally(umpire: Umpire, ordered: set[str]) -> None:
    """`ordered` are the units that began the turn with something to do."""
    for side in (ATTACKERS, DEFENDERS):
        for seat in seats_of(umpire.table, side):
            if side == ATTACKERS or umpire.raid.alerted:
                Tally(umpire, side, seat).tell(ordered)


def tell_progress(umpire: Umpire, before: Mapping[Side, Sequence[Aim]]) -> None:
    """Each side hears which objectives have moved since `before`, as far as it knows. The prize has its own news."""
    scenario = umpire.scenario
    for side, aims in before.items():
        seats = seats_of(umpire.table, side)
        for number, (was, aim) in enumerate(zip(aims, aims_of(umpire.table, (side,)), strict=True)):
            kind, ours = aim.objective.kind, aim.side == side
            steady = kind == "last" or (kind == "break" and aim.objective.percent == 100)
            if kind == "carry" or (aim.status == was.status and (steady or aim.state == was.state)):
                continue
            weight = news.minor if kind == "break" else news.notable
            if aim.status != was.status:
                weight = news.good if aim.met == ours else news.bad
            whose = "Your objective" if ours else "Their objective"
            mark = weight(f"{whose}, “{aim.words}”: {aim.state}", f"aim-{number}")
            text = f"The objective of {scenario.side_name(aim.side)}, “{aim.words}”: {aim.state}."
            umpire.table.tell(text, rule="RH14", to=seats, news=dict.fromkeys(seats, mark))


class Tally:
    def __init__(self, umpire: Umpire, side: Side, seat: str) -> None:
        self.umpire, self.raid, self.side, self.seat = umpire, umpire.raid, side, seat
        camera = umpire.camera(side)
        self.reel, self.now = camera.reel, camera.last
        self.units = [unit for unit in self.raid.units.values() if unit.seat == seat]
        self.hurts = [hurt for hurt in umpire.hurts if hurt.public or side == ATTACKERS]

    def tell(self, ordered: set[str]) -> None:
        self._orders(ordered)
        self._kills()
        self._losses()
        if self.side == DEFENDERS and self.raid.stealth:
            self._prize()

    def _whisper(
        self, text: str, rule: str, mark: news.Mark, hurts: Sequence[Hurt] = (), working: Sequence[str] = ()
    ) -> None:
        dice = [roll for hurt in hurts for roll in hurt.dice]
        working = [*working, *(hurt.line for hurt in hurts)]
        self.umpire.table.whisper(text, self.seat, rule=rule, working=working, dice=dice, news=mark)

    def _orders(self, ordered: set[str]) -> None:
        moved = {self.raid.figures[key].unit for act in self.reel.acts for key in act.tracks}
        units = [unit for unit in self.units if unit.nerve == "steady" and self.raid.members(unit.key, "up")]
        done = [unit.name for unit in units if unit.key in ordered and unit.command.do == "hold" and not unit.plan]
        going = [unit.name for unit in units if unit.key in moved and unit.command.do != "hold"]
        if done:
            text = f"Done, and waiting for new orders: {listed(done)}."
            self._whisper(text, "RH2", news.notable(topic="march"), working=[f"On the move: {name}" for name in going])
        elif going:
            self._whisper(f"On the move: {listed(going)}.", "RH2", news.minor(topic="march"))

    def _harmed(self, marks: Sequence[Mark]) -> tuple[list[Figure], list[Figure]]:
        """Those who are newly out, and newly wounded."""
        before = {mark.key: mark for mark in self.reel.start.marks}
        out, wounded = [], []
        for mark in marks:
            was = before.get(mark.key)
            hurt = any(each.victim.key == mark.key for each in self.hurts)
            if mark.pose == "out" and (was.pose != "out" if was else hurt):
                out.append(self.raid.figures[mark.key])
            elif mark.pose != "out" and mark.wounded and (not was.wounded if was else hurt):
                wounded.append(self.raid.figures[mark.key])
        return out, wounded

    def _kills(self) -> None:
        mine = {unit.key for unit in self.units}
        hurts = [hurt for hurt in self.hurts if hurt.by and hurt.by.unit in mine]
        theirs = [mark for mark in self.now.marks if self.raid.units[mark.unit].side != self.side]
        out, wounded = self._harmed([mark for mark in theirs if any(hurt.victim.key == mark.key for hurt in hurts)])
        if not out and not wounded:
            return
        enemy = ENEMY_IN_A_RAID[self.side] if self.umpire.scenario.parts.asleep else "enemy figure"
        deeds = [f"felled {out[0].name if len(out) == 1 else counted(len(out), enemy)}"] if out else []
        if wounded:
            deeds.append(f"wounded {len(wounded)} more" if out else f"wounded {counted(len(wounded), enemy)}")
        total = sum(mark.pose == "out" for mark in theirs)
        in_all = f" ({total} down in all)" if total > len(out) else ""
        words = f"{listed(deeds)} on turn {self.reel.turn}{in_all}"
        self._whisper(f"{self.umpire.table.name(self.seat)} {words}.", "RH5", news.good(f"You {words}", "kills"), hurts)

    def _losses(self) -> None:
        units = {unit.key for unit in self.units}
        out, wounded = self._harmed([mark for mark in self.now.marks if mark.unit in units])
        if not out and not wounded:
            return
        force = [figure for figure in self.raid.figures.values() if figure.unit in units]
        total = sum(figure.pose == "out" for figure in force)
        if out:
            words = f"lost {out[0].name if len(out) == 1 else counted(len(out), 'figure')}"
            words += f", with {len(wounded)} wounded," if wounded else ""
        else:
            words = f"had {wounded[0].name if len(wounded) == 1 else counted(len(wounded), 'figure')} wounded"
        words += f" on turn {self.reel.turn}" + (f" ({total} of {len(force)} lost in all)" if total else "")
        weight = news.grave if total * 4 >= len(force) else news.bad
        lists = [(label, each) for label, each in (("Out", out), ("Wounded", wounded)) if each]
        working = [f"{label}: {listed(figure.name for figure in each)}" for label, each in lists]
        text = f"{self.umpire.table.name(self.seat)} {words}."
        self._whisper(text, "RH5", weight(f"You {words}", "losses"), self._hurts_of(out + wounded), working)
        if leaders := [figure for figure in out if figure.leader]:
            names = listed(figure.name for figure in leaders)
            mark = news.grave(f"Your {'leaders' if leaders[1:] else 'leader'} {names} fell")
            self._whisper(f"Fallen on turn {self.reel.turn}: {names}.", "RH6", mark, self._hurts_of(leaders))
        for unit in self.units:
            last = [figure for figure in out if figure.unit == unit.key]
            if last and not self.raid.members(unit.key, *IN_PLAY):
                mark = news.grave(f"{unit.name}: none are left on the table", f"nerve-{unit.key}")
                self._whisper(f"{mark.headline}.", "RH5", mark, self._hurts_of(last))

    def _hurts_of(self, figures: Sequence[Figure]) -> list[Hurt]:
        return [hurt for hurt in self.hurts if any(hurt.victim is figure for figure in figures)]

    def _prize(self) -> None:
        before, now, name = self.reel.start.things, self.now.things, self.umpire.scenario.prize_name
        bearer = self.raid.figures.get(now.carrier or "")
        if bearer and bearer.side == ATTACKERS and bearer.key != before.carrier:
            self._whisper(f"{bearer.name} is making off with {name}.", "R22", news.grave(topic="prize"))
        elif before.regalia and not now.regalia:
            scenario = self.umpire.scenario
            thieves = "The raiders" if scenario.parts.asleep else scenario.side_title(ATTACKERS)
            self._whisper(f"{thieves} have taken {name} out of sight.", "R22", news.grave(topic="prize"))
