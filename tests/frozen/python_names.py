"""Checks a release's `python.txt`, which has a line for each name that its user docs show.

    tabletop.seats.GM                            The name exists.
    tabletop.hexes.distance(_, _)                It can be called with two arguments.
    talk.posting.post(thread, person, route=?)   `thread` and `person` by place or by name, and `route` by name.

An argument with `?` may be left out. What the line doesn't mention is free to change. A release's lines are
made from docs/programmers/python-names.md.
"""

import dis
import inspect
import re
from pathlib import Path
from pkgutil import resolve_name

PAGE = Path(__file__).parents[2] / "docs" / "programmers" / "python-names.md"


def promised_lines():
    """What the page promises now. Each of its rows has a module or a class, and then the names in that."""
    lines = set()
    for owner, names in re.findall(r"^\| `(\w+\.[\w.]+)` \| (.+) \|$", PAGE.read_text("utf-8"), re.MULTILINE):
        lines.update(f"{owner}.{name}" for name in re.findall(r"`(.+?)`", names))
        if owner.rpartition(".")[2][0].isupper():
            lines.add(owner)
    return lines


def broken_lines(text):
    lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    return [line for line in lines if not _holds(line)]


def _holds(line):
    path, is_call, arguments = line.removesuffix(")").partition("(")
    owner_path, _, name = path.rpartition(".")
    try:
        owner = resolve_name(owner_path)
    except (ImportError, AttributeError):
        return False
    if not hasattr(owner, name):
        return not is_call and inspect.isclass(owner) and name in _instance_attributes(owner)
    if not is_call:
        return True
    is_method = inspect.isclass(owner) and inspect.isfunction(inspect.getattr_static(owner, name))
    arguments = arguments.replace(",", " ").split()
    return _takes(getattr(owner, name), ["_", *arguments] if is_method else arguments)


def _instance_attributes(kind):
    """Those that are annotated, or that `__init__` sets."""
    names = set()
    for each in kind.__mro__:
        names.update(inspect.get_annotations(each))
        if inspect.isfunction(each.__init__):
            names.update(step.argval for step in dis.get_instructions(each.__init__) if step.opname == "STORE_ATTR")
    return names


def _takes(function, arguments):
    """Whether it takes all the arguments, and also only those without `?`, with the named ones in their places."""
    signature = inspect.signature(function)
    everything = [argument.removesuffix("?") for argument in arguments]
    required = [argument for argument in arguments if not argument.endswith("?")]
    for given in (everything, required):
        by_place = [argument for argument in given if not argument.endswith("=")]
        by_name = {argument[:-1]: None for argument in given if argument.endswith("=")}
        try:
            bound = signature.bind(*by_place, **by_name).arguments
        except TypeError:
            return False
        if any(bound.get(argument) != argument for argument in by_place if argument != "_"):
            return False
    return True
