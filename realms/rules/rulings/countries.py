"""Rulings on a country's money and forces, and on the end of the campaign."""

from realms.rules.clerk import book, transfer
from realms.rules.economy import score
from realms.rules.forces import remove
from realms.rules.numbers import MOST_UNITS
from realms.rules.rulings.base import RULE, Decree, country_field, country_in, hex_field, refusal, two_countries
from realms.rules.state import Country
from realms.rules.terms import total
from realms.rules.view import Campaign, View
from realms.rules.year import announce_scores
from tabletop.fields import Choice, Number, Option, Subset
from tabletop.offers import Move, Offer
from tabletop.rulings import set_given
from tabletop.wording import counted, listed

MOST_MONEY = 100_000


def _afford(country: Country, amount: int) -> None:
    if amount > country.treasury:
        raise refusal(f"{country.name} has only {country.treasury}, and a treasury can't go into debt.", "amount")


class Treasury(Decree):
    def offer(self, view: View) -> Offer:
        amount = Number("amount", "Amount to add", -MOST_MONEY, MOST_MONEY, help="A number below 0 takes money away.")
        fields, help = [country_field(view), amount], "It has a line of its own in the accounts."
        return Offer("treasury", "Give or take money", fields, help=help, rule=RULE)

    def make(self, table: Campaign, move: Move) -> None:
        country = country_in(table, move)
        _afford(country, -move["amount"])
        book(country, "The GM's rulings", move["amount"])


class Pay(Decree):
    def offer(self, view: View) -> Offer:
        sides = [country_field(view, "from", "From"), country_field(view, "to", "To")]
        fields, help = [*sides, Number("amount", "Amount", 1, MOST_MONEY)], "For a loan, a debt or a tribute."
        return Offer("pay", "Have one country pay another", fields, help=help, rule=RULE)

    def make(self, table: Campaign, move: Move) -> None:
        payer, payee = two_countries(table, move, "from", "to")
        _afford(payer, move["amount"])
        transfer(payer, payee, "Payments", move["amount"])


class SetTax(Decree):
    def offer(self, view: View) -> Offer:
        taxes = Choice("tax", "Tax", [Option(key, tax.label) for key, tax in view.tables.taxes.items()])
        return Offer("tax", "Set a country's tax", [country_field(view), taxes], rule=RULE)

    def make(self, table: Campaign, move: Move) -> None:
        country_in(table, move).tax = move["tax"]


class Army(Decree):
    def offer(self, view: View) -> Offer:
        kinds = Choice("element", "Kind", [Option(key, each.label) for key, each in view.tables.elements.items()])
        count = Number("count", "Elements to add", -MOST_UNITS, MOST_UNITS, help="A number below 0 removes them.")
        help = "It costs nothing, and may pass the usual limit. A battle that has begun keeps its order of battle."
        return Offer("army", "Raise or remove elements", [country_field(view), kinds, count], help=help, rule=RULE)

    def make(self, table: Campaign, move: Move) -> None:
        country, key, count = country_in(table, move), move["element"], move["count"]
        held = country.army.setdefault(key, 0)
        if held + count < 0:
            raise refusal(f"{country.name} has {counted(held, 'element')} of that kind.", "count")
        remove(country, {key: -count})


class Camp(Decree):
    def offer(self, view: View) -> Offer:
        fields, help = [country_field(view), hex_field(view, "To")], "This starts no war and no battle by itself."
        return Offer("camp", "Move an army", fields, help=help, rule=RULE)

    def make(self, table: Campaign, move: Move) -> None:
        country_in(table, move).camp = move["hex"]


class Fleet(Decree):
    def offer(self, view: View) -> Offer:
        labels = {"transports": "Transports", "warships": "Warships", "patrol": "Warships on patrol"}
        counts = [Number(name, label, 0, MOST_UNITS, optional=True) for name, label in labels.items()]
        return Offer("fleet", "Set a fleet", [country_field(view), *counts], help="What is left out stays.", rule=RULE)

    def make(self, table: Campaign, move: Move) -> None:
        country = country_in(table, move)
        set_given(country, move, "transports", "warships", "patrol")
        if (move["patrol"] or 0) > country.warships:
            raise refusal(f"{country.name} has only {counted(country.warships, 'warship')} to patrol with.", "patrol")


class End(Decree):
    def offer(self, view: View) -> Offer:
        countries = view.world.countries.values()
        options = [Option(each.key, each.name, f"scores {total(score(view, each))}") for each in countries]
        return Offer(
            "end",
            "End the campaign",
            [Subset("winners", "Winners", options, help="With none, nobody wins.")],
            rule=RULE,
        )

    def make(self, table: Campaign, move: Move) -> None:
        winners = [table.state.world.countries[key] for key in move["winners"]]
        announce_scores(table)
        names = listed([each.name for each in winners]) or "nobody"
        text = f"The GM ends the campaign, and {names} {'share the victory' if len(winners) > 1 else 'wins'}."
        table.finish([each.seat for each in winners if each.seat], text, rule=RULE)
