import psutil
import redis
from celery import Celery

from tests.harness.programs import eventually


def test_a_worker_that_holds_an_unbegun_hint_outlives_redis(deployment):
    """The order matters: it is waiting for a second hint, and first hears of the loss on its control channel."""
    deployment.use_redis()
    deployment.lay_database()
    url, worker = deployment.env["REDIS_URL"], psutil.Process(deployment.celery("worker").pid)

    def hint():
        with Celery(broker=url, set_as_current=False) as sender:
            sender.send_task("regnal.sweep", args=["game"], queue="game")

    def said(words):
        log = deployment.log("worker")
        assert "Unrecoverable" not in log
        return log.count(words)

    eventually(lambda: said("ready."), "the worker to start")
    everyone = [worker, *worker.children()]
    for process in everyone[1:]:
        process.suspend()
    hint()
    with redis.Redis.from_url(url) as client:
        eventually(lambda: client.hlen("unacked") and client.info()["blocked_clients"], "the hint to be held")
        worker.suspend()
        assert client.client_kill_filter(_type="pubsub")
    deployment.redis.kill()
    deployment.redis.wait()
    for process in everyone:
        process.resume()
    eventually(lambda: said("Cannot connect"), "the worker to try again")

    deployment.use_redis()
    hint()
    with redis.Redis.from_url(url) as client:
        eventually(lambda: not client.exists("game", "unacked"), "the next hint to be taken up")
