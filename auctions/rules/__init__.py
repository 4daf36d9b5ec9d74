from auctions.rules.ruleset import ThroneWar

RULES = ThroneWar()
