from django.middleware.csrf import CsrfViewMiddleware

from accounts import server


class PublicOriginCsrfMiddleware(CsrfViewMiddleware):
    """Trusts the public address even when the owner gave it in the browser, where settings can't know of it."""

    @property
    def allowed_origins_exact(self) -> set[str]:
        return {server.public_url()}
