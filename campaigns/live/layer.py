from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """The in-memory layer without its expiry, which scans every channel on each message and forgets groups in a day.

    Sockets leave their groups themselves. Only the server's own loop touches the layer: see `push.announce`.
    """

    def _clean_expired(self) -> None:
        pass
