import json
from contextlib import contextmanager

import pytest

from tests.faults.faults import TRAP
from tests.harness.deployment import play_suggested, read
from tests.harness.programs import eventually

MEET = """
import json
from accounts.tokens import issue_token
from tests.battles.civilized import march, on_the_march
march(party := on_the_march("plans"))
print(json.dumps({"id": str(party.id), "seats": [{"token": issue_token(each, "Test")} for each in party.sitters]}))
"""
RESULTS = "SELECT count(*) FROM campaigns_entry WHERE campaign_id = '{id}' AND body LIKE '%battle-replay%'"


@contextmanager
def worker_killed_at_the_result(stack, in_commit):
    """If `in_commit`, the result stands, and the worker dies before it can say that its job is done."""
    trap = TRAP.format(route="clock", timing="DEFERRABLE INITIALLY DEFERRED" * in_commit)
    with stack.database() as holder:
        holder.execute("SELECT pg_advisory_lock(9)")
        holder.execute(trap.replace('"route":"clock"', "battle-replay"))
        yield
        eventually(lambda: stack.sql("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"), "the trap")
        stack.kill("worker")
    stack.sql("DROP FUNCTION trap CASCADE")


def restart_the_worker(stack):
    """Without waiting out the dead one's claim."""
    stack.sql("UPDATE campaigns_job SET claimed_until = NULL")
    stack.start("worker")


@pytest.mark.xdist_group("stack")
def test_a_battles_result_arrives_once_though_the_worker_dies_before_it_is_saved_and_again_just_after(stack):
    demo = json.loads(stack.python(MEET))
    parent, jobs = stack.api(demo, demo["seats"][0]), "SELECT 1 FROM campaigns_job WHERE kind = 'battle'"
    eventually(lambda: read(parent)["battles"], "the battle to be made")
    child = {"id": read(parent)["battles"][0]["campaign"]}
    sides = [stack.api(child, sitter) for sitter in demo["seats"]]

    with worker_killed_at_the_result(stack, in_commit=False):
        assert all(play_suggested(side) for side in sides)
    assert (read(sides[0])["status"], stack.sql(RESULTS.format(**demo))) == ("finished", [(0,)])

    with worker_killed_at_the_result(stack, in_commit=True):
        restart_the_worker(stack)
    assert (stack.sql(RESULTS.format(**demo)), bool(stack.sql(jobs))) == ([(1,)], True)
    seen = read(parent)

    restart_the_worker(stack)
    eventually(lambda: not stack.sql(jobs), "the job to be run again")
    assert (read(parent)["view"], stack.sql(RESULTS.format(**demo))) == (seen["view"], [(1,)])
    assert [each["settled"] for each in seen["battles"]] == [True]
