"""Django's templates, with short cuts through what they do most: variables, tags, `if` and `include`.

The language is unchanged, and a test compares the two. Any unusual case is left to Django's own code.
"""

from functools import lru_cache
from html import escape
from typing import Any

from django.template import Context, base, defaulttags, library, loader_tags
from django.template.loaders import base as loaders
from django.template.loaders import cached
from django.utils.safestring import SafeString

from campaigns.markup.escaping import escaped

MISSING = object()


@lru_cache(maxsize=1024)
def _has_keys(kind: Any) -> bool:
    return hasattr(kind, "__getitem__")


def _member(owner: Any, name: str) -> Any:
    """A key, or else an attribute, or else a place in a list."""
    kind: Any = type(owner)
    if _has_keys(kind):
        try:
            return owner[name]
        except (TypeError, AttributeError, LookupError, ValueError):
            pass
    try:
        return getattr(owner, name)
    except AttributeError:
        if hasattr(kind, name):  # It came from inside a property.
            raise
    try:
        return owner[int(name)] if name.isdigit() else MISSING
    except (TypeError, LookupError, ValueError):
        return MISSING


class DottedName(base.Variable):
    def __init__(self, written: str) -> None:
        super().__init__(written)
        self.first, *self.rest = written.split(".")

    def find(self, context: Any) -> Any:
        """The value, or MISSING."""
        for scope in reversed(context.dicts):
            if self.first in scope:
                found = scope[self.first]
                break
        else:
            return MISSING
        try:
            if callable(found):
                found = _called(found)
            for name in self.rest:
                found = _member(found, name)
                if found is MISSING:
                    break
                if callable(found):
                    found = _called(found)
        except Exception as error:
            # Django shows nothing for a method that needs arguments, or for a row that doesn't exist.
            if isinstance(error, TypeError) or getattr(error, "silent_variable_failure", False):
                return self._as_django_finds(context)
            raise
        return found

    def _as_django_finds(self, context: Any) -> Any:
        try:
            return super().resolve(context)
        except base.VariableDoesNotExist:
            return MISSING

    def resolve(self, context: Any) -> Any:
        found = self.find(context)
        if found is MISSING:
            raise base.VariableDoesNotExist("Failed lookup for %s", (self.var,))
        return found


class Unfiltered(base.FilterExpression):
    """An expression that is one dotted name."""

    var: DottedName

    def resolve(self, context: Any, ignore_failures: bool = False) -> Any:
        found = self.var.find(context)
        if found is MISSING:
            return None if ignore_failures else ""
        return found


def _called(function: Any) -> Any:
    if getattr(function, "do_not_call_in_templates", False):
        return function
    return "" if getattr(function, "alters_data", False) else function()


class Printed(base.VariableNode):
    """Strings and whole numbers need no time zone, and Regnal has one language, which doesn't group digits."""

    def render_annotated(self, context: Context) -> str:
        value = self.filter_expression.resolve(context)
        kind = type(value)
        if kind is str:
            return escape(value) if context.autoescape else value
        if kind is SafeString or kind is int:
            return str(value)
        return base.render_value_in_context(value, context)


class Called(library.SimpleNode):
    """A simple tag with no keyword arguments, whose answer is printed."""

    def render_annotated(self, context: Context) -> str:
        arguments = [argument.resolve(context) for argument in self.args]
        output = self.func(context, *arguments) if self.takes_context else self.func(*arguments)
        return escaped(output) if context.autoescape else output


class Chosen(defaulttags.IfNode):
    conditions_nodelists: list[Any]

    def render_annotated(self, context: Any) -> str:
        for condition, nodelist in self.conditions_nodelists:
            try:
                if condition is not None and not condition.eval(context):
                    continue
            except base.VariableDoesNotExist:
                continue
            return "".join([node.render_annotated(context) for node in nodelist])
        return ""


class Included(loader_tags.IncludeNode):
    """An include that shares the page's context."""

    def render_annotated(self, context: Context) -> str:
        name = self.template.resolve(context)
        if not isinstance(name, str) or not name or name[0] == ".":
            return self.render(context)
        return include(context, name, {key: value.resolve(context) for key, value in self.extra_context.items()})


def include(context: Any, name: str, values: dict[str, Any]) -> SafeString:
    """Another template, drawn in this one's context with `values` added."""
    template, state = context.template.engine.get_template(name), context.render_context
    outer, state.template = state.template, template
    state.dicts.append({})
    context.dicts.append(values)
    try:
        drawn: SafeString = template._render(context)
        return drawn
    finally:
        context.dicts.pop()
        state.dicts.pop()
        state.template = outer


class Parser(base.Parser):
    def compile_filter(self, token: str) -> base.FilterExpression:
        expression = super().compile_filter(token)
        if isinstance(expression.var, base.Variable) and expression.var.lookups:
            name = DottedName(str(expression.var))
            expression = expression if expression.filters else Unfiltered(token, self)
            expression.var = name
        return expression

    def extend_nodelist(self, nodelist: base.NodeList, node: base.Node, token: base.Token) -> None:
        if type(node) is base.VariableNode:
            node = Printed(node.filter_expression)
        elif type(node) is library.SimpleNode and not node.kwargs and node.target_var is None:
            node = Called(node.func, node.takes_context, node.args, {}, None)
        elif type(node) is defaulttags.IfNode:
            node = Chosen(node.conditions_nodelists)
        elif type(node) is loader_tags.IncludeNode and not node.isolated_context:
            node = Included(node.template, extra_context=node.extra_context)
        super().extend_nodelist(nodelist, node, token)


class _Reparsing(loaders.Loader):
    def get_template(self, template_name: str, skip: list[base.Origin] | None = None) -> base.Template:
        template, engine = super().get_template(template_name, skip), self.engine
        tokens = base.Lexer(template.source).tokenize()
        template.nodelist = Parser(tokens, engine.template_libraries, engine.template_builtins, template.origin).parse()
        return template


class Loader(cached.Loader, _Reparsing):
    """Each template is read once, and kept."""

    def get_template(self, template_name: str, skip: list[base.Origin] | None = None) -> base.Template:
        kept = None if skip else self.get_template_cache.get(template_name)
        return kept if isinstance(kept, base.Template) else super().get_template(template_name, skip)
