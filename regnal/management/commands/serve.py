import logging
import socket
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections
from uvicorn.supervisors import Multiprocess

from accounts import links, server
from devices import vapid
from owner import backups
from regnal import presence
from regnal.upgrading import bring_up_to_date, make_new_database

log = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Serve Regnal, setting up or upgrading its database first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="the port, or 0 for any (default: %(default)s)")
        parser.add_argument("--workers", type=int, default=1, help="web processes; more than 1 needs REDIS_URL")
        parser.add_argument("--quiet", action="store_true", help="write only log lines, and so no link for the owner")

    def handle(self, *args: Any, host: str, port: int, workers: int, quiet: bool, **options: Any) -> None:
        if workers < 1 or (workers > 1 and not settings.REDIS_URL):
            raise CommandError(f"--workers must be 1, or more than that with REDIS_URL set, not {workers}.")
        listener = listen(host, port)
        with presence.running():
            make_new_database()
            backup = bring_up_to_date()
            vapid.make_keys()
            backups.keep_scheduled()
            reachable = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
            server.remember_served_url(f"http://{reachable}:{listener.getsockname()[1]}")
            for line in greeting(backup, quiet):
                log.info(line) if quiet else self.stdout.write(line)
            self.stdout.flush()
            connections.close_all()
            serve(listener, workers)


def greeting(backup: Path | None, quiet: bool) -> Iterator[str]:
    if backup:
        yield f"The database was upgraded. The old one is kept as {backup}"
    yield f"Regnal is at {server.public_url()}"
    if server.is_local():
        yield "Its links work only on this machine, until its owner gives it a public address, under Account."
    if quiet:
        if not server.has_owner():
            yield "It has no owner yet. `regnal owner` prints the link that makes their account."
        return
    if settings.REDIS_URL:
        yield "No game moves on unless `celery -A regnal worker` and `celery -A regnal beat` run too."
    if link := links.owner_link():
        yield f"\nTo begin, open this link and make the owner's account:\n\n    {link}\n\n"
    yield "Leave this running while people play. Ctrl+C stops it, and nothing is lost."


def serve(listener: socket.socket, workers: int) -> None:
    config = uvicorn.Config(
        "regnal.asgi:for_serving",
        factory=True,
        workers=workers,
        lifespan="on",
        log_config=None,
        access_log=False,  # Paths hold sign-in tokens.
        server_header=False,
        forwarded_allow_ips=settings.REGNAL_PROXIES,
        ws_per_message_deflate=False,
        ws_max_size=64 * 1024,
        timeout_keep_alive=130,  # Longer than Caddy's, or it might send a move down a connection as it closes.
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=60,  # A busy machine isn't a hung worker.
    )
    if workers > 1:
        Multiprocess(config, sockets=[listener]).run()
    else:
        uvicorn.Server(config).run(sockets=[listener])


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError(f"--port must be from 0 to 65535, not {port}.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, UnicodeError, TypeError) as error:
        raise CommandError(f"Can't listen on {host}:{port}: {error}. Try another --host or --port.") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
