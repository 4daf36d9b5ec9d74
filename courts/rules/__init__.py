from courts.rules.ruleset import Fandonia

RULES = Fandonia()
