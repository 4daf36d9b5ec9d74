from tests.postal.conftest import office, table

__all__ = ["office", "table"]
