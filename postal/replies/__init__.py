"""The one reader behind IMAP, the providers' webhooks and `regnal mail receive`."""

from postal.replies.receiving import Outcome, receive

__all__ = ["Outcome", "receive"]
