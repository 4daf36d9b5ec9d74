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
    in_forms: bool = True,
) -> Value:
    """A field of a game's options model, with what the set-up form needs. `choices` labels the values of a Literal.

    One that isn't `in_forms` can only be typed, since some other page chooses it.
    """
    extra: dict[str, Any] = {"choices": dict(choices or {}), "low": low, "high": high, "in_forms": in_forms}
    field: Value = pydantic.Field(default, title=label, description=help, ge=low, le=high, json_schema_extra=extra)
    return field
