import pytest

from tests.harness.deployment import play_suggested, read

pytestmark = pytest.mark.xdist_group("production")


def test_no_request_fails_on_a_pooled_connection_that_postgresql_has_closed(production):
    demo = production.demo("throne-war", 6)
    apis = [production.api(demo, seat) for seat in demo["seats"]]
    for api in apis[:5]:
        assert play_suggested(api)
    pooled = "FROM pg_stat_activity WHERE application_name LIKE 'regnal %' AND state = 'idle'"
    with production.database() as database:
        assert database.execute(f"SELECT pg_terminate_backend(pid, 5000) {pooled}").fetchall()
    assert read(apis[5])["suggested"]
    assert play_suggested(apis[5])
