from dataclasses import dataclass
from typing import Any, Self

from tabletop.rules import AnyRules, Stored


@dataclass(frozen=True)
class Setup:
    """A campaign's own copy of its options and tables."""

    rules: AnyRules
    options: Any
    tables: Any

    @classmethod
    def new(cls, rules: AnyRules, options: Any = None) -> Self:
        options = rules.options_model() if options is None else options
        return cls(rules, options, rules.default_tables(options))

    @classmethod
    def load(cls, rules: AnyRules, stored: Stored) -> Self:
        for upgrade in rules.upgrades_from(stored["version"]):
            stored = upgrade.setup(stored)
        options = rules.options_model.model_validate(stored["options"])
        return cls(rules, options, rules.tables_model.model_validate(stored["tables"]))

    def dump(self) -> Stored:
        return {
            "version": self.rules.version,
            "options": self.options.model_dump(mode="json", by_alias=True),
            "tables": self.tables.model_dump(mode="json", by_alias=True),
        }
