import pytest

from tests.settlements.realm import Royale


@pytest.fixture
def game():
    return Royale()
