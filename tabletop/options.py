from collections.abc import Mapping
from typing import Any, TypeVar

import pydantic

Value = TypeVar("Value")


def option(
    default: Value,
    label: str,
    help: str = "",
    *,
    choices: Mapping[str, str] | None = None,
    low: int | None = None,
    high: int | None = None,
) -> Value:
    """A field of a game's options model, with what the set-up form needs. `choices` labels the values of a Literal."""
    extra: dict[str, Any] = {"choices": dict(choices or {}), "low": low, "high": high}
    field: Value = pydantic.Field(default, title=label, description=help, ge=low, le=high, json_schema_extra=extra)
    return field
