from unittest.mock import Mock

import pytest

from campaigns.live import rooms


@pytest.mark.parametrize(
    ("took", "others", "is_queue", "rests"),
    [(0.03, 0.02, True, [0.06]), (5, 0.02, True, [0.3]), (0.03, 0.02, False, []), (0.03, 0.005, True, [])],
)
def test_drawing_rests_only_when_it_has_a_queue_and_the_rest_of_the_process_is_busier(
    monkeypatch, took, others, is_queue, rests
):
    clocks = {"monotonic": [0, took], "thread_time": [0, 0.01], "process_time": [0, 0.01 + others]}
    time = Mock(**{name: Mock(side_effect=readings) for name, readings in clocks.items()})
    monkeypatch.setattr(rooms, "time", time)
    with rooms.giving_way(lambda: is_queue):
        pass
    assert [call.args[0] for call in time.sleep.call_args_list] == rests
