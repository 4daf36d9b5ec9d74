import socket
from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from accounts import links, server
from accounts.database import bring_up_to_date
from regnal import memory


class Command(BaseCommand):
    help = "Serve Regnal, setting up or upgrading its database first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)")
        parser.add_argument("--port", type=int, default=8000, help="the port, or 0 for any (default: %(default)s)")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        listener = listen(host, port)
        if backup := bring_up_to_date():
            self.stdout.write(f"The database was upgraded. The old one is kept as {backup}")
        reachable = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
        server.remember_served_url(f"http://{reachable}:{listener.getsockname()[1]}")
        self.stdout.write(f"Regnal is at {server.public_url()}")
        if server.is_local():
            self.stdout.write("Its links work only on this machine, until REGNAL_URL gives it a public address.")
        if settings.REDIS_URL:
            self.stdout.write("No game moves on unless `celery -A regnal worker` and `celery -A regnal beat` run too.")
        if link := links.owner_link():
            self.stdout.write(f"Open this link, once, to make the owner's account:\n\n    {link}\n")
        self.stdout.flush()
        connections.close_all()
        config = uvicorn.Config(
            "regnal.asgi:application",
            lifespan="on",
            log_config=None,
            access_log=False,  # Paths hold sign-in tokens.
            server_header=False,
            ws_per_message_deflate=False,
            ws_max_size=64 * 1024,
            timeout_graceful_shutdown=5,
        )
        config.load()
        memory.settle()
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
