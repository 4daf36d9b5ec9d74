"""What the GM can rule (BH8)."""

from settlements.rules.rulings import armies, courts, ground, houses, people, ties, towns
from tabletop.rulings import grouped

RULINGS = (
    *grouped("Wealth and points", courts.Stores(), courts.Accounts(), houses.Award()),
    *grouped(
        "Settlements",
        towns.Growth(),
        towns.Build(),
        towns.Demolish(),
        towns.Convert(),
        towns.Damage(),
        towns.Found(),
        houses.RenameSettlement(),
    ),
    *grouped(
        "Rule and allegiance",
        courts.Ruler(),
        courts.Occupier(),
        courts.Liege(),
        courts.Heir(),
        courts.Outlaw(),
        courts.Camp(),
        houses.RenameBand(),
        courts.Host(),
    ),
    *grouped(
        "Characters",
        people.Newcomer(),
        people.Amend(),
        people.Death(),
        people.Revive(),
        people.Entitle(),
        people.Rehouse(),
        people.Allegiance(),
        people.Captivity(),
        houses.RenameCharacter(),
    ),
    *grouped(
        "Families and houses",
        ties.Marry(),
        ties.Divorce(),
        ties.Parents(),
        ties.Tie(),
        houses.Annul(),
        houses.Treaty(),
        houses.RenameHouse(),
    ),
    *grouped("The map", ground.Repaint(), ground.Resources()),
    *grouped("Armies", armies.Troops(), armies.Hold()),
    *grouped("The game", armies.Length(), houses.Ending()),
)
