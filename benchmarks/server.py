"""What a move through the API costs beside `/healthz`, in each game, and what the idle server weighs.

python -m benchmarks.server [--production] [--mail up|hung] [RULESET ...]
"""

import argparse
import json
import socket
import time
from collections.abc import Callable
from functools import partial
from statistics import median, quantiles
from typing import Any

import psutil
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink

from tests.harness.deployment import Deployment, read
from tests.harness.programs import free_port

MOVES = 200
SETTLE_SECONDS = 0.03


def timed(request: Callable[[], Any]) -> float:
    start = time.perf_counter()
    request().raise_for_status()
    return (time.perf_counter() - start) * 1000


def measure(server: Deployment, ruleset: str, moves: int) -> tuple[list[float], list[float]]:
    """Each seat plays its suggested move, game after game. A health check is timed just before each move."""
    baseline: list[float] = []
    costs: list[float] = []
    while len(costs) < moves:
        demo = json.loads(server.regnal("demo", ruleset, "--json").stdout)["campaigns"][0]
        apis = {sitter["seat"]: server.api(demo, sitter) for sitter in (demo["gm"], *demo["seats"])}
        while len(costs) < moves and (shown := read(apis["gm"]))["status"] != "finished":
            for seat in shown["waiting_on"]:
                if move := read(apis[seat])["suggested"]:
                    baseline.append(timed(partial(apis[seat].get, f"{server.url}/healthz")))
                    costs.append(timed(partial(apis[seat].post, "moves", json={**move, "key": move["prompt"]})))
            time.sleep(SETTLE_SECONDS)
    return baseline, costs


def use_mail(server: Deployment, state: str) -> None:
    """A hung mail server takes the connection and never answers, which is worse than refusing it."""
    port = free_port()
    if state == "up":
        controller = Controller(Sink(), hostname="127.0.0.1", port=port)
        controller.start()
        server.callback(controller.stop)
    else:
        server.enter_context(socket.create_server(("127.0.0.1", port)))
    server.env |= {"EMAIL_URL": f"smtp://127.0.0.1:{port}", "REGNAL_MAIL_DELAY": "0"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*")
    parser.add_argument("--moves", type=int, default=MOVES)
    parser.add_argument("--production", action="store_true", help="on PostgreSQL, Redis and Celery")
    parser.add_argument("--mail", choices=["up", "hung"], help="send every letter at once, to such a server")
    options = parser.parse_args()
    with Deployment() as server:
        if options.mail:
            use_mail(server, options.mail)
        if options.production:
            server.use_postgres()
            server.use_redis()
        server.serve()
        if options.production:
            server.celery("worker")
            server.celery("beat")
        web = psutil.Process(server.web.pid)
        print(f"Idle after starting: {web.memory_info().rss / 1e6:.0f} MB")
        every_game = [demo["ruleset"] for demo in json.loads(server.regnal("demo", "--json").stdout)["campaigns"]]
        for ruleset in options.rulesets or every_game:
            baseline, costs = measure(server, ruleset, options.moves)
            print(
                f"{ruleset:14} healthz {median(baseline):5.1f} ms   move {median(costs):5.1f} ms "
                f"(9 in 10 within {quantiles(costs, n=10)[-1]:5.1f})   ratio {median(costs) / median(baseline):.1f}"
            )
        print(f"Idle after those games: {web.memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
