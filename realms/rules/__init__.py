"""The rules of Civilized Campaigns, with no Django in them."""

from realms.rules.ruleset import Civilized

RULES = Civilized()
