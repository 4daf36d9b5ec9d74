from settlements.rules.ruleset import RULES

__all__ = ["RULES"]
