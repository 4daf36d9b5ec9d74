import os
import sys
import threading
from typing import Any

import django
from django.conf import settings
from django.db import connections

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "regnal.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from campaigns.live.sockets import socket_patterns  # noqa: E402
from regnal import logs, memory  # noqa: E402
from regnal.body_limit import BodyLimit  # noqa: E402
from regnal.handler import Handler  # noqa: E402
from regnal.https import BehindHttps  # noqa: E402
from regnal.lifespan import lifespan  # noqa: E402

application: Any = ProtocolTypeRouter(
    {"http": BodyLimit(Handler()), "websocket": URLRouter(socket_patterns), "lifespan": lifespan}
)
if settings.SECURE_SSL_REDIRECT:
    application = BehindHttps(application)


def for_serving() -> Any:
    """The application, in a process that will do nothing else."""
    logs.catch_strays()
    memory.settle()
    memory.give_threads_stack_room()
    # Django's own store of connections asks for an event loop at every query. No query is ever made on the loop.
    connections._connections = threading.local()  # type: ignore[attr-defined]
    if not settings.REDIS_URL:
        # The jobs run here too. A move gives up the interpreter at each query, and may then wait this long behind one.
        sys.setswitchinterval(0.001)
    return application
