from auctions.rules.throne_war import ThroneWar

RULES = ThroneWar()
