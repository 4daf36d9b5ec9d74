"""A meddling GM who is held to more than a game that ends, and tables at the ends of their bounds."""

from typing import get_args

from pydantic import BaseModel, ValidationError

from settlements.rules.catalogue import EFFECTS, SOURCES, Kind
from settlements.rules.facts import Chronicled, likeness, survey
from settlements.rules.tables import Tables, read_tables
from tabletop.errors import Illegal
from tests.harness.every_ruling import Thorough


def entries(table):
    realm = table.state.realm
    people = {("who", key): likeness(table, who, dying=False) for key, who in realm.characters.items()}
    return people | {("town", key): survey(table, town) for key, town in realm.settlements.items()}


class Watched(Thorough):
    """Each ruling must be made, or be refused by the game's own rule, and the public record must follow it."""

    def _rule(self, trial, move):
        record = entries(trial.table)
        try:
            super()._rule(trial, move)
        except Illegal as illegal:
            if {fault.rule for fault in illegal.faults} != {"BH8"}:
                raise AssertionError(f"The game left this for the engine to refuse: {illegal}") from illegal
            raise
        for fact in filter(None, (Chronicled.of(event) for event in trial.table.events if event.to is None)):
            record |= {("who", who.key): who for who in fact.people} | {("town", each.key): each for each in fact.towns}
        assert {key: each for key, each in record.items() if getattr(each, "died", None) is None} == entries(
            trial.table
        )


def _push(model, data, rng, often):
    for name, field in type(model).model_fields.items():
        value = getattr(model, name)
        ends = [getattr(mark, end) for mark in field.metadata for end in ("ge", "le") if hasattr(mark, end)]
        if ends and rng.random() < often:
            data[name] = rng.choice(ends)
        elif isinstance(value, BaseModel):
            _push(value, data[name], rng, often)


def extreme_tables(rng):
    """Numbers at their bounds, and upgrades that do anything."""
    usual = read_tables()
    while True:
        data = usual.model_dump()
        _push(usual, data, rng, 0.4)
        for key, upgrade in usual.upgrades.items():
            edited = upgrade.model_dump()
            _push(upgrade, edited, rng, 0.3)
            edited["effects"] = {name: rng.choice([-10, 1, 10]) for name in rng.sample(list(EFFECTS), 5)}
            if key != usual.start.seat and rng.random() < 0.5:
                edited |= {"kind": rng.choice(get_args(Kind)), "comes_by": rng.sample(list(SOURCES), 2)}
                edited |= {"replaces": rng.choice([None, *list(usual.upgrades)[: list(usual.upgrades).index(key)]])}
            data["upgrades"][key] = _valid(type(upgrade), edited) or upgrade
        if tables := _valid(Tables, data):
            return tables


def _valid(model, data):
    try:
        return model.model_validate(data)
    except ValidationError:
        return None
