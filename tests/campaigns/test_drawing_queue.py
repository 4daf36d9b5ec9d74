import threading
from unittest.mock import Mock

import pytest

from campaigns.live import drawing_queue


@pytest.mark.parametrize(
    ("took", "others", "quiet_at", "rests"),
    [
        (0.125, 0.02, [9], [0.375]),
        (0.125, 0.02, [9, 0.25], [0.125]),
        (0.125, 0.02, [9, 0.1], []),
        (0.125, 0.02, [], []),
        (0.125, 0.005, [9], []),
    ],
)
def test_drawing_rests_only_while_the_rest_of_the_process_is_busier_and_all_that_waits_is_still_changing(
    monkeypatch, took, others, quiet_at, rests
):
    clocks = {"monotonic": [0, took], "thread_time": [0, 0.01], "process_time": [0, 0.01 + others]}
    time = Mock(**{name: Mock(side_effect=readings) for name, readings in clocks.items()})
    drawing_queue.THREAD.submit(lambda: None).result()
    monkeypatch.setattr(drawing_queue, "time", time)
    monkeypatch.setattr(drawing_queue, "_waiting", dict(enumerate(quiet_at)))
    with drawing_queue.giving_way():
        pass
    assert [call.args[0] for call in time.sleep.call_args_list] == rests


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
