import pytest

from tests.accounts.conftest import mail  # noqa: F401
from tests.harness.party import new_person
from tests.postal.conftest import office, table  # noqa: F401
from tests.relays.conftest import chat  # noqa: F401


@pytest.fixture
def owner(db):
    return new_person("Olga", is_superuser=True)
