import gc

from _pytest import runner
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from regnal.memory import give_threads_stack_room, with_stack_room
from tests.harness.clients import lean_clients  # noqa: F401
from tests.harness.databases import (  # noqa: F401
    django_db_keepdb,
    django_db_modify_db_settings,
    forgetting_rows,
    pytest_collection_modifyitems,
    quick_flush,
)
from tests.harness.deployment import deployment  # noqa: F401
from tests.harness.live import browser, live  # noqa: F401
from tests.harness.quick_migrations import quicken_migrations
from tests.harness.statements import keeping_notes  # noqa: F401

gc.set_threshold(20_000, 20, 20)
give_threads_stack_room()
quicken_migrations()

settings.register_profile(
    "regnal", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("regnal")
# Hypothesis would draw on the literals of every module imported so far, so its examples would follow the tests' order.
providers._get_local_constants = lambda: providers._local_constants


def pytest_itemcollected(item):
    if "browser" in item.fixturenames or item.path.name in ("test_in_a_browser.py", "test_accessibility.py"):
        item.add_marker("browser")


def pytest_collection_finish():
    """All that has been imported stays to the end, so the collector needn't keep walking through it."""
    gc.freeze()


def pytest_runtest_protocol(item, nextitem):
    return with_stack_room(runner.pytest_runtest_protocol, item, nextitem)
