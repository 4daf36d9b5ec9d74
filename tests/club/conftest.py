from tests.clock.conftest import time
from tests.postal.conftest import office

__all__ = ["office", "time"]
