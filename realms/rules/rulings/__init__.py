"""What the GM can decree (CH9), in the order in which it is listed."""

from realms.rules.rulings import characters, countries, diplomacy, land, renaming
from tabletop.rulings import grouped

RULINGS = (
    *grouped(
        "Money and forces",
        countries.Treasury(),
        countries.Pay(),
        countries.SetTax(),
        countries.Army(),
        countries.Camp(),
        countries.Fleet(),
    ),
    *grouped(
        "Cities and land",
        land.Cede(),
        land.Border(),
        land.Capital(),
        land.Found(),
        land.Populate(),
        land.Build(),
        land.Adorn(),
        land.Ground(),
    ),
    *grouped(
        "Characters",
        characters.Qualities(),
        characters.Post(),
        characters.Marry(),
        characters.Crown(),
        characters.Newcomer(),
        characters.Kill(),
        characters.NewScholar(),
        characters.Retire(),
    ),
    *grouped(
        "War and diplomacy",
        diplomacy.BeginWar(),
        diplomacy.EndWar(),
        diplomacy.MakeTreaty(),
        diplomacy.Annul(),
        diplomacy.Road(),
        diplomacy.Standing(),
        diplomacy.Reputation(),
    ),
    *grouped("The campaign", renaming.Rename(), countries.End()),
)
