"""Regnal's loader must give what Django's own gives, for any name in any kind of value."""

import itertools
from datetime import UTC, datetime
from decimal import Decimal

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.template import Context, Engine
from django.utils.safestring import SafeString

from tabletop.drawing.svg import Svg
from tabletop.events import Event

NAMES = ["text", "items", "0", "7", "nothing", "method", "needs_more", "delete", "gone", "upper", "kind"]
WAYS = [
    "{{ NAME }}",
    "{% if NAME is None %}none{% elif NAME %}yes{% else %}no{% endif %}",
    "{{ NAME|default:'<default>' }}",
    "{% autoescape off %}{{ NAME }}{% endautoescape %}",
]


class Kind:
    do_not_call_in_templates = True
    text = "a class"


class Thing:
    text = "<b>'&\""
    kind = Kind

    def method(self):
        return {"text": "<i>", "0": 0}

    def needs_more(self, argument):
        return argument

    def delete(self):
        raise AssertionError("A template changed something.")

    delete.alters_data = True

    @property
    def gone(self):
        raise ObjectDoesNotExist

    @property
    def broken(self):
        return self.misspelt

    def fails(self):
        return 1 + "1"


THING = Thing()
VALUES = [
    THING, lambda: THING, {"text": "<", "items": 1, 7: "seven"}, ["<a>", 2], ("x",), "<s>", SafeString("<s>"),
    Svg("<g/>"), 1234567, -3, 1.5, True, None, Decimal("1.10"), datetime(2027, 1, 4, 18, tzinfo=UTC),
    Event(text="<e>"),
]  # fmt: skip


def engines(sources):
    plain = ("django.template.loaders.locmem.Loader", sources)
    return Engine(loaders=[plain]), Engine(loaders=[("campaigns.markup.loader.Loader", [plain])])


def test_every_dotted_name_gives_what_django_gives():
    paths = [path for length in range(3) for path in itertools.product(NAMES, repeat=length)]
    names = ["absent", "absent.text", *(".".join(["value", *path]) for path in paths)]
    source = "\n".join(f"{name}: {way.replace('NAME', name)}" for name in names for way in WAYS)
    theirs, ours = (engine.get_template("page") for engine in engines({"page": source}))
    for value in VALUES:
        assert ours.render(Context({"value": value})) == theirs.render(Context({"value": value})), value


@pytest.mark.parametrize(("name", "error"), [("broken", AttributeError), ("fails", TypeError)])
def test_a_mistake_inside_a_property_or_a_method_is_not_hidden(name, error):
    for engine in engines({"page": "{{ value." + name + " }}"}):
        with pytest.raises(error):
            engine.get_template("page").render(Context({"value": THING}))


def test_an_include_gives_what_django_gives():
    sources = {
        "a/page": "{% extends 'frame' %}{% block b %}{% for n in '12' %}{% include 'turns' with x=n %}{{ x }}"
        "{% include 'turns' only %}{% include './beside' %}{% include names %}{% endfor %}{% endblock %}",
        "frame": "[{% block b %}{% endblock %}]",
        "turns": "{% cycle 'odd' 'even' %}{{ x }}{% firstof 'inner' as x %}",
        "a/beside": "{% extends 'frame' %}{% block b %}{{ n }}{% endblock %}",
    }
    context = {"x": "<outer>", "names": ["absent", "turns"]}
    theirs, ours = (engine.get_template("a/page").render(Context(dict(context))) for engine in engines(sources))
    assert ours == theirs
    assert "odd2&lt;outer&gt;odd[2]" in ours
