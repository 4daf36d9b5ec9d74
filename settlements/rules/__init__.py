from settlements.rules.ruleset import BloodRoyale

RULES = BloodRoyale()
