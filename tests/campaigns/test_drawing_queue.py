import threading
from unittest.mock import Mock

import pytest

from campaigns.live import drawing_queue


class Clocks:
    """The other threads use `share` of a core until `busy_until`."""

    def __init__(self, share, busy_until):
        self.now, self.own, self.share, self.busy_until = 0, 0, share, busy_until

    def monotonic(self):
        return self.now

    def thread_time(self):
        return self.own

    def process_time(self):
        return self.own + self.share * min(self.now, self.busy_until)

    def sleep(self, seconds):
        self.now += seconds


@pytest.mark.parametrize(
    ("share", "busy_until", "quiet_at", "ends"),
    [
        (0.7, 9, [9], 0.5),
        (0.7, 9, [9, 0.25], 0.25),
        (0.7, 0.225, [9], 0.275),
        (0.7, 9, [9, 0.1], 0.125),
        (0.7, 9, [], 0.125),
        (0.05, 9, [9], 0.125),
    ],
)
def test_drawing_rests_only_while_the_rest_of_the_process_is_busier_and_all_that_waits_is_still_changing(
    monkeypatch, share, busy_until, quiet_at, ends
):
    time = Clocks(share, busy_until)
    drawing_queue.THREAD.submit(lambda: None).result()
    monkeypatch.setattr(drawing_queue, "time", time)
    monkeypatch.setattr(drawing_queue, "_waiting", dict(enumerate(quiet_at)))
    with drawing_queue.giving_way():
        time.now, time.own = 0.125, 0.01
    assert time.now == pytest.approx(ends)


def test_each_is_drawn_once_and_those_that_are_quiet_first(monkeypatch):
    time = Mock(process_time=lambda: 0, thread_time=lambda: 0)
    monkeypatch.setattr(drawing_queue, "time", time)
    drawn, go = [], threading.Event()
    drawings = {name: lambda name=name: drawn.append(name) for name in ("busy", "quiet", "late")}
    drawing_queue.THREAD.submit(go.wait)
    for now, name in [(0, "busy"), (0, "quiet"), (10, "late"), (10, "busy")]:
        time.monotonic.return_value = now
        drawing_queue.add(drawings[name])
    go.set()
    drawing_queue.THREAD.submit(lambda: None).result()
    assert drawn == ["quiet", "busy", "late"]
