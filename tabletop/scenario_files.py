"""The one file that holds a scenario and its pictures. Those that come with a game are such files too."""

import base64
import json
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from pydantic import Base64Bytes, Field, ValidationError
from pydantic_core import from_json

from tabletop.errors import NewerFormat
from tabletop.model import Model
from tabletop.rules import AnyRules
from tabletop.scenarios import AnyScenario, PictureKey
from tabletop.setup import Setup
from tabletop.typed_options import BadOption, split_options, with_options

KIND, FORMAT = "regnal-scenario", 1
LARGEST_FILE = 30 * 1024 * 1024
MOST_PICTURES = 60


class BadScenario(Exception):
    """The message names the cause, for the person who sent it."""


@dataclass(frozen=True)
class ScenarioFile:
    """`pictures` has the bytes of each by its key. They are as the file gave them, and not yet to be trusted."""

    rules: AnyRules
    scenario: AnyScenario
    pictures: dict[str, bytes] = field(default_factory=dict)


class _Contents(Model):
    kind: Literal["regnal-scenario"]
    format: int = Field(ge=1)
    ruleset: str
    version: int = Field(ge=1)
    scenario: dict[str, Any]
    pictures: dict[PictureKey, Base64Bytes] = Field({}, max_length=MOST_PICTURES)


def write_scenario(file: ScenarioFile) -> bytes:
    contents = {
        "kind": KIND,
        "format": FORMAT,
        "ruleset": file.rules.key,
        "version": file.rules.version,
        "scenario": file.scenario.model_dump(mode="json", by_alias=True),
        "pictures": {key: base64.b64encode(data).decode() for key, data in file.pictures.items()},
    }
    return json.dumps(contents, ensure_ascii=False, indent=1).encode() + b"\n"


def read_scenario(data: bytes, games: list[AnyRules]) -> ScenarioFile:
    """Raises `BadScenario`."""
    stored = _as_json(data)
    if not isinstance(stored, dict) or stored.get("kind") != KIND:
        raise BadScenario("This isn’t a scenario file. Those come from “Download” on a scenario’s page.")
    if isinstance(stored.get("format"), int) and stored["format"] > FORMAT:
        raise BadScenario(f"This was saved by a later Regnal (format {stored['format']}). Upgrade Regnal to open it.")
    try:
        contents = _Contents.model_validate(stored)
        rules = next((rules for rules in games if rules.key == contents.ruleset), None)
        if rules is None or rules.scenarios is None:
            raise BadScenario(f"The file is for “{contents.ruleset[:40]}”, which has no scenarios on this server.")
        scenario = rules.load_scenario(contents.scenario, contents.version)
        setup_for(rules, scenario)
    except BadOption as fault:
        raise BadScenario(f"The scenario’s options can’t be used. {fault}") from None
    except NewerFormat as newer:
        raise BadScenario(str(newer)) from None
    except ValidationError as invalid:
        raise BadScenario(f"The scenario can’t be used. {first_fault(invalid)}") from None
    except ValueError as misshapen:
        raise BadScenario(f"The scenario can’t be used. {misshapen}") from None
    return ScenarioFile(rules, scenario, contents.pictures)


def setup_for(rules: AnyRules, scenario: AnyScenario, options: Any = None) -> Setup:
    """With the standard tables, and the scenario's options in place of those in `options`. Raises `BadOption`."""
    typed = split_options((f"{key}={text}" for key, text in scenario.options.items()), [rules])
    options = with_options(rules, options or rules.options_model(), typed)
    return Setup(rules, options, rules.default_tables(options), scenario)


def _as_json(data: bytes) -> Any:
    if len(data) > LARGEST_FILE:
        raise BadScenario(f"The file is over the limit of {LARGEST_FILE // 1024**2} MB for a scenario.")
    if not data.strip():
        raise BadScenario("The file is empty.")
    try:
        return from_json(data.decode(json.detect_encoding(data)), allow_inf_nan=False)
    except ValueError as error:
        raise BadScenario(f"The file is damaged, or isn’t a scenario file: {error}.") from None


def first_fault(invalid: ValidationError) -> str:
    fault = invalid.errors()[0]
    place = " › ".join(str(part + 1 if isinstance(part, int) else part[:40]) for part in fault["loc"])
    message = fault["msg"].removeprefix("Value error, ").rstrip(".") + "."
    if fault["type"] == "string_pattern_mismatch":
        message = "It has a character that isn’t allowed there."
    return f"At {place}: {message}" if place else message


def is_shipped(setup: Setup) -> bool:
    return any(file.scenario.public() == setup.scenario for file in shipped(setup.rules).values())


@cache
def shipped(rules: AnyRules) -> dict[str, ScenarioFile]:
    """Those that come with a game, by key. They are shared: copy one before changing it."""
    folder = rules.scenarios.folder if rules.scenarios else None
    paths = sorted(folder.glob("*.json")) if folder else []
    return {path.stem: read_scenario(path.read_bytes(), [rules]) for path in paths}
