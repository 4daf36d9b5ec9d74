"""The server as a whole: settings, routes, the ASGI application, Celery and the `regnal` command."""

__version__ = "1.1.0"
