"""A set of house rules as a file. docs/programmers/export.md gives the format."""

import hashlib
import json
from dataclasses import dataclass, replace
from typing import Any

from campaigns import games
from campaigns.lobby import Refused
from houserules.checking import Unfit, change_faults, validated
from houserules.own_tables import MOST_TABLES
from houserules.parts import Part
from tabletop.errors import NewerFormat
from tabletop.fields import tidy_text
from tabletop.model import Model
from tabletop.notation.text_tables import LONGEST_NAME, TextTable
from tabletop.rules import MISSHAPEN, AnyRules
from tabletop.scenario_files import is_shipped
from tabletop.setup import Setup

FORMAT = "regnal-house-rules"
VERSION = 1
MOST_BYTES = 12 * 1024 * 1024
TOO_LARGE = "The file is over the limit of 12 MB for a set of house rules."
NOT_A_SET = "This is not a set of Regnal house rules. For a single roll table, use “Import a table”."
ALTERED = "The file has been altered since it was saved. Get a fresh copy, and make any changes in the editor."


@dataclass(frozen=True)
class HouseRules:
    name: str
    setup: Setup
    own_tables: list[TextTable]


class StoredTables(Model):
    version: int
    options: dict[str, Any]
    tables: dict[str, Any]
    scenario: dict[str, Any] | None = None


class Content(Model):
    name: str
    ruleset: str
    setup: StoredTables
    own_tables: list[dict[str, Any]]


def checksum(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, separators=(",", ":")).encode()).hexdigest()


def write_set(rules: HouseRules) -> str:
    content = {
        "name": rules.name,
        "ruleset": rules.setup.rules.key,
        "setup": rules.setup.dump(),
        "own_tables": [table.model_dump() for table in rules.own_tables],
    }
    whole = {"format": FORMAT, "version": VERSION, "sha256": checksum(content), "content": content}
    text = json.dumps(whole, ensure_ascii=False, separators=(",", ":"))
    if len(text.encode()) > MOST_BYTES:
        raise Refused("These house rules come to more than 12 MB, the limit for a set. Delete a table first.")
    return text


def read_set(data: bytes, rules: AnyRules) -> HouseRules:
    """Raises `Refused`."""
    content = _content(data)
    if content.ruleset != rules.key:
        other = next((game.name for game in games.all_games() if game.key == content.ruleset), "another game")
        raise Refused(f"These house rules are for {other}, and this campaign plays {rules.name}.")
    if len(content.own_tables) > MOST_TABLES:
        raise Refused(f"The set has more than {MOST_TABLES} tables of its own.")
    try:
        setup = _setup(content.setup, rules)
        own_tables = [validated(TextTable, table) for table in content.own_tables]
        for root in map(Part.root, [setup.tables, *own_tables]):
            if faults := list(change_faults(None, root, started=False)):
                raise Unfit(faults, root)
    except Unfit as unfit:
        raise Refused(f"The tables in this set can't be used. {unfit}") from None
    return HouseRules(tidy_text(content.name)[:LONGEST_NAME] or "House rules", setup, own_tables)


def _content(data: bytes) -> Content:
    if len(data) > MOST_BYTES:
        raise Refused(TOO_LARGE)
    if not data.strip():
        raise Refused("The file is empty.")
    try:
        whole = json.loads(data.rstrip(b"\x1a"))
    except (ValueError, RecursionError):
        if FORMAT.encode() not in data[:400].replace(b"\0", b""):
            raise Refused(NOT_A_SET) from None
        raise Refused("The file is cut short or damaged. Get a fresh copy.") from None
    if not isinstance(whole, dict) or whole.get("format") != FORMAT:
        raise Refused(NOT_A_SET)
    if isinstance(version := whole.get("version"), int) and version > VERSION:
        raise Refused(f"This was saved by a later Regnal (format {version}). Upgrade Regnal to open it.")
    if version not in range(1, VERSION + 1) or whole.get("sha256") != checksum(whole.get("content")):
        raise Refused(ALTERED)
    try:
        return validated(Content, whole.get("content"))
    except Unfit:
        raise Refused(ALTERED) from None


def _setup(stored: StoredTables, rules: AnyRules) -> Setup:
    """The options are there for the game's upgrades to read. They are never applied."""
    data = stored.model_dump(exclude={"scenario"} if stored.scenario is None else None)
    if stored.version < 1:
        raise Refused(ALTERED)
    try:
        for upgrade in rules.upgrades_from(stored.version):
            data = upgrade.setup(data)
    except NewerFormat as newer:
        raise Refused(str(newer)) from None
    except MISSHAPEN:
        raise Refused(ALTERED) from None
    names = Part.root(Setup.new(rules).tables)
    options = validated(rules.options_model, data["options"])
    tables = validated(rules.tables_model, data["tables"], names)
    if "scenario" not in data or rules.scenarios is None:
        return Setup(rules, options, tables)
    # 1.0.0 kept a raid's scenario among its house rules. Only one that was edited is a house rule.
    try:
        setup = Setup(rules, options, tables, rules.load_scenario(data["scenario"], stored.version))
    except ValueError:
        raise Refused(ALTERED) from None
    return replace(setup, scenario=None) if is_shipped(setup) else setup
