"""What the GM can decree (RH8).

A GM who plays has only the public view, and can preview a ruling without making it. So nothing here may betray what is
hidden: a ruling passes over a figure that it doesn't fit, shows only what it names, and leaves the camp to look
round when the turn is played.
"""

from skirmish.rules.rulings.aims import Reveal, SetArrival, SetHeld
from skirmish.rules.rulings.arms import Arm, GiveGuns, GiveSticks, Reload
from skirmish.rules.rulings.battle import End, SetAlarm, SetLastTurn, SetMist
from skirmish.rules.rulings.figures import Fell, Heal, Place, Reinforce, Remove, Restore, Sleep, Wake, Wound
from skirmish.rules.rulings.things import Breach, Chain, Douse, GivePrize, Light, PlacePrize
from skirmish.rules.rulings.units import HandOver, SetNerve, SetQuality, Transfer
from tabletop.rulings import grouped

RULINGS = (
    *grouped("Figures", Place(), Wound(), Heal(), Fell(), Remove(), Restore(), Wake(), Sleep(), Reinforce()),
    *grouped("Weapons", Arm(), Reload(), GiveSticks(), GiveGuns()),
    *grouped("Units", SetNerve(), SetQuality(), Transfer(), HandOver(), Reveal(), SetArrival()),
    *grouped("Things on the table", PlacePrize(), GivePrize(), Light(), Douse(), Breach(), Chain()),
    *grouped("The battle", SetAlarm(), SetMist(), SetHeld(), SetLastTurn(), End()),
)
