"""The GM's changes to a campaign's lots, each on a copy of its catalogue."""

from auctions.rules.catalogue import Catalogue, Lot


def with_lot(catalogue: Catalogue, old_key: str | None, lot: Lot) -> Catalogue:
    """A new lot goes last. A renamed one keeps its place, and the modifiers and powers that name it follow."""
    lots = [lot if each.key == old_key else each for each in catalogue.lots]
    edited = catalogue.model_copy(update={"lots": lots if lot in lots and old_key else [*lots, lot]}).model_copy(
        deep=True
    )
    for each in edited.lots:
        each.needs = lot.key if old_key and each.needs == old_key else each.needs
        for term in each.terms:
            term.lots = [lot.key if key == old_key else key for key in term.lots]
    return edited


def without_lot(catalogue: Catalogue, key: str) -> Catalogue:
    edited = catalogue.model_copy(deep=True)
    edited.lots = [lot for lot in edited.lots if lot.key != key]
    for lot in edited.lots:
        lot.needs = None if lot.needs == key else lot.needs
        for term in lot.terms:
            term.lots = [each for each in term.lots if each != key]
        lot.terms = [term for term in lot.terms if term.lots]
    return edited


def moved_up(catalogue: Catalogue, key: str) -> Catalogue:
    lots = list(catalogue.lots)
    here = next((index for index, lot in enumerate(lots) if lot.key == key), 0)
    above = [index for index in range(here) if lots[index].category == lots[here].category]
    if above:
        lots[here], lots[above[-1]] = lots[above[-1]], lots[here]
    return catalogue.model_copy(update={"lots": lots})
