"""A campaign as it stood after one entry, through one pair of eyes."""

from copy import copy
from dataclasses import replace
from functools import cached_property

from django.http import Http404

from campaigns import entry_columns, journal, storage, story
from campaigns.journal import Passage
from campaigns.loaded import Loaded
from campaigns.models import Entry, Status
from campaigns.timetable import Place
from campaigns.visit import Visit
from tabletop.offers import Ask
from tabletop.seats import GM, PUBLIC
from tabletop.waiting import OpenPrompt


def sees_everything(visit: Visit) -> bool:
    return visit.sees_all or visit.all_is_open


def widest_sight(visit: Visit) -> str:
    return GM if sees_everything(visit) else visit.viewer


def eyes_for(visit: Visit) -> list[str]:
    """The viewers whose sight this reader may take."""
    return [*visit.seats_by_key, PUBLIC, GM] if sees_everything(visit) else [visit.viewer]


def entry_for(visit: Visit, seq: int) -> Entry:
    """Entry `seq`, or else the last before it that the reader may see. Raises `Http404`."""
    seen = journal.visible(visit.campaign, [widest_sight(visit)])
    entry = seen.filter(seq__lte=seq).order_by("-seq").first() if 1 <= seq <= visit.campaign.seq else None
    if entry is None:
        raise Http404
    return entry


class PastVisit(Visit):
    """Nothing can be played from it. What the reader may know is decided by `present`, not by the past."""

    def __init__(self, present: Visit, entry: Entry, viewer: str) -> None:
        self.present = present
        self.body = journal.open_body(present.campaign, entry.body)
        member, then = copy(present.member), copy(present.campaign)
        then.seq, then.setup_id, then.paused_at = entry.seq, self.body.setup, None
        then.snapshot = entry_columns.state_of(entry)
        member.campaign, member.seen = then, 0
        loaded = Loaded(then)
        loaded.game, loaded.prompts = storage.load_game(then), {}
        super().__init__(member, present.person, loaded)
        table = self._game.table
        # Otherwise, where the GM played, there is no view that sees everything. `eyes_for` says who may take it.
        table.snapshot.moderated |= viewer == GM
        then.phase, then.status = table.phase, Status.FINISHED if table.outcome else Status.RUNNING
        self.seats = [seat for seat in self.seats if seat.key in table.seats]
        for seat in self.seats:
            seat.retired = table.seats[seat.key].retired
        self.seat = self.seats_by_key.get(viewer)
        # A seat that joined later had only the public's sight.
        self.viewer = viewer if self.seat or viewer == GM else PUBLIC
        self.is_gm = self.sees_all = viewer == GM
        self.answers_for = [] if self.viewer == PUBLIC else [self.viewer]
        self._lender = present

    @property
    def borrowed(self) -> bool:
        return False

    @cached_property
    def asks(self) -> list[Ask]:
        return []

    @property
    def decisions(self) -> list[Ask]:
        """What was open to this viewer. The view that sees everything has every seat's."""
        asks = [self._game.ask(each.id) for each in self._game.prompts() if self.sees_all or each.seat == self.viewer]
        return [replace(ask, order=None) for ask in asks] if self.blindfolded else asks

    @property
    def sealed(self) -> list[OpenPrompt]:
        """The prompts that this viewer knew to hold an order."""
        return [prompt for prompt in self._known_prompts if prompt.sealed]

    @property
    def places(self) -> list[Place]:
        """Lateness and holidays aren't kept."""
        return [Place(place.seat, place.awaited, place.sealed) for place in super().places]

    @property
    def passage(self) -> Passage:
        undone = self.body.seq in story.undone(self.present.campaign, self.body.seq - 1)
        return journal.passage_of(self.body, [self.viewer], self.sight.of, undone)
