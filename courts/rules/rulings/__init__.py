"""What the GM can decree (FH9), in the order in which it is listed."""

from courts.rules.rulings import houses, names, people, realm
from tabletop.rulings import grouped

RULINGS = (
    *grouped(
        "Houses",
        houses.Points(),
        houses.GiveCards(),
        houses.TakeCards(),
        houses.Claim(),
        houses.Modifier(),
        houses.Condition(),
        houses.Marry(),
    ),
    *grouped(
        "People and offices",
        people.Appoint(),
        people.Qualities(),
        people.Allegiance(),
        people.Sentence(),
        people.Free(),
        people.Send(),
        people.Rename(),
        people.Newcomer(),
        people.Kill(),
        people.Revive(),
    ),
    *grouped("The crown", realm.Crown(), realm.Succession(), realm.Reign()),
    *grouped(
        "Problems and voyages", realm.RaiseProblem(), realm.EndProblem(), realm.Launch(), realm.Cargo(), realm.Land()
    ),
    *grouped("The game", names.RenameThing(), realm.FirstPlayer(), realm.End()),
)
