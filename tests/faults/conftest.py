import pytest

from tests.harness.compose import Stack


@pytest.fixture(scope="package")
def stack():
    with Stack() as fresh:
        yield fresh.up()
