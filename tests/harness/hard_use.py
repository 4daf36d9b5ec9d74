"""Hard use of a game by its GM: numbers at their bounds, sealed orders hidden, fields labelled."""

from typing import get_args

from pydantic import BaseModel, ValidationError

from tabletop.dice import Dice
from tabletop.game import Game
from tabletop.offers import REVIEW
from tabletop.overruling import ruling_offers
from tabletop.seats import GM
from tabletop.selfplay import Playout
from tabletop.setup import Setup


def at_the_limits(tables, rng, share=0.3):
    """The tables with about `share` of their numbers at a bound, where the model takes that."""
    schema = type(tables).model_json_schema()

    def numbers(holder, rules):
        for key, value in holder.items() if isinstance(holder, dict) else enumerate(holder):
            own = rules.get("properties", {}).get(key) or rules.get("items") or rules.get("additionalProperties")
            own = own or next(iter(rules["patternProperties"].values()))
            own = own.get("anyOf", [own])[0]
            own = schema["$defs"][own["$ref"].rpartition("/")[2]] if "$ref" in own else own
            if isinstance(value, dict | list):
                yield from numbers(value, own)
            elif "maximum" in own and key not in ("low", "high") and (key != "amount" or value):
                yield holder, key, own

    data = tables.model_dump(mode="json")
    for holder, key, bounds in list(numbers(data, schema)):
        if rng.random() < share:
            before, holder[key] = holder[key], bounds[rng.choice(["minimum", "maximum"])]
            try:
                tables = type(tables).model_validate(data)
            except ValidationError:
                holder[key] = before
    return tables


class AtTheLimits(Playout):
    """Self-play under tables whose numbers are as large or as small as they may be."""

    def _start(self):
        options = self.options or self.rules.random_options(self.players, self.rng)
        setup = Setup(self.rules, options, at_the_limits(self.rules.default_tables(options), self.rng))
        self.game = Game.start(setup, self.rules.seating(self.players, options), Dice(bytes([self.seed])))
        self._after_move()


class Blind(Playout):
    """A blind campaign, in which sealing an order must leave all that the GM is given as it was."""

    sealed = 0

    def _start(self):
        super()._start()
        self.game.snapshot.blind = True

    def _play(self, ask, move):
        def given():
            return self.game.view(GM).model_dump_json(), ruling_offers(self.game), self.game.asks(GM)

        assert ask.step != REVIEW
        before = ask.sealed and given()
        super()._play(ask, move)
        assert not before or given() == before
        self.sealed += ask.sealed


def unlabelled(model):
    """The fields of a game's own tables that have no title, and the numbers among them that lack a bound."""
    schemas, found = model.model_json_schema(), []
    for each in _models(model):
        if not each.__module__.startswith("tabletop") and "[" not in each.__name__:
            own = each.__annotations__
            found += [name for name in own if not each.model_fields[name].title]
            found += [] if each.model_config.get("title") else [each.__name__]
    for name, schema in schemas["$defs"].items():
        if not name.startswith("Row"):
            found += [f"{name}.{key}" for key, each in schema["properties"].items() if _unbounded(each)]
    return found


def _models(annotation):
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
        inner = [field.annotation for field in annotation.model_fields.values()]
    else:
        inner = get_args(annotation)
    for each in inner:
        yield from _models(each)


def _unbounded(schema):
    if not isinstance(schema, dict):
        return False
    if schema.get("type") == "integer":
        return not {"minimum", "maximum"} <= schema.keys()
    return any(map(_unbounded, [*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")]))
