from tests.postal.conftest import office  # noqa: F401
