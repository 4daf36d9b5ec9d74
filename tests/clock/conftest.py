import pytest
import time_machine

from tests.clock.scenes import MONDAY_NOON, Time


@pytest.fixture
def time(db):
    with time_machine.travel(MONDAY_NOON, tick=False) as traveller:
        yield Time(traveller)
