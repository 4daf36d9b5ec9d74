from campaigns.api.routes import api

__all__ = ["api"]
