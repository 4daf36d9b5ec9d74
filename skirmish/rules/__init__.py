from skirmish.rules.ruleset import RegaliaRaid

RULES = RegaliaRaid()
