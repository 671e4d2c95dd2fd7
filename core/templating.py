"""Django's templates, with quicker forms of the few things that a page does hundreds of times.

Each gives what Django's own would, with one exception. A bare `{{ number }}` is written the same in every
language, because most are ids, form values and SVG coordinates, which a decimal comma would break. A figure
that people read goes through `intcomma` or `floatformat`, which do follow the language.
"""

import html
import re
from collections.abc import Iterable, Iterator
from typing import Any

from django import template
from django.contrib.humanize.templatetags import humanize
from django.template import Context, Node
from django.template.base import (
    FilterExpression,
    NodeList,
    Parser,
    TextNode,
    Token,
    Variable,
    VariableNode,
    render_value_in_context,
)
from django.template.defaulttags import URLNode
from django.template.loaders import base, cached
from django.template.smartif import TokenBase
from django.templatetags.i18n import TranslateNode
from django.templatetags.static import StaticNode
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from core.urls import url_of

register = template.Library()

_MISSING = object()
_LINE_BREAK = re.compile(r"\n *")


@register.filter(is_safe=True)
def intcomma(value: Any) -> str:
    """A number below a thousand has no separator to look up."""
    return str(value) if type(value) is int and -1000 < value < 1000 else humanize.intcomma(value)


@register.tag
def oneline(parser: Parser, token: Token) -> Node:
    """Lets a template spread over several lines what must be drawn with no spaces between its pieces.

    Each line break up to `{% endoneline %}` is dropped with the indentation after it, once, when the template
    is parsed. A space that is wanted must therefore stand within a line. Values, translated sentences and
    included templates are left as they are.
    """
    nodelist = parser.parse(("endoneline",))
    parser.delete_first_token()
    for node in _descendants(nodelist):
        if isinstance(node, TextNode):
            node.s = _LINE_BREAK.sub("", node.s)
    return _OneLine(nodelist)


class _OneLine(Node):
    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: Context) -> str:
        return self.nodelist.render(context)


class _QuickeningLoader(base.Loader):
    def get_template(self, *args: Any, **kwargs: Any) -> template.Template:
        parsed = super().get_template(*args, **kwargs)
        for node in _descendants(parsed.nodelist):
            node.__class__ = _quicker_class(node)
            for expression in _expressions_in(vars(node)):
                if _is_plain_lookup(expression):
                    expression.__class__ = _Lookup
        return parsed


class Loader(cached.Loader, _QuickeningLoader):
    """The cache comes first, so each template is quickened once, when it is parsed."""


def _descendants(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield node
        # Django's block tags leave `nodelist` out of `child_nodelists`.
        for name in {"nodelist", *node.child_nodelists}:
            yield from _descendants(getattr(node, name, None) or ())


def _expressions_in(value: object) -> Iterator[FilterExpression]:
    """A node keeps them in its attributes, in lists and dictionaries, or in the conditions of an `if`."""
    if isinstance(value, FilterExpression):
        yield value
    elif isinstance(value, TokenBase):
        yield from _expressions_in(vars(value))
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _expressions_in(item)


def _is_plain_lookup(expression: FilterExpression) -> bool:
    variable = expression.var
    return not expression.filters and isinstance(variable, Variable) and bool(variable.lookups)


def _quicker_class(node: Any) -> type[Node]:
    kind: type[Node] = type(node)
    if kind is VariableNode:
        return _Variable
    if kind is URLNode and not node.kwargs and not node.asvar:
        return _Url
    if kind is StaticNode and _is_literal(node.path) and not node.varname:
        return _Static
    if kind is TranslateNode and not node.asvar:
        has_fixed_context = node.message_context is None or _is_literal(node.message_context)
        return _Translation if _is_literal(node.filter_expression) and has_fixed_context else kind
    return kind


def _is_literal(expression: Any) -> bool:
    return expression.token.startswith(("'", '"')) and not expression.filters


class _Lookup(FilterExpression):
    """`seat.name`. Django raises and catches an error on the way to every attribute."""

    __slots__ = ()
    var: Any

    def resolve(self, context: Any, ignore_failures: bool = False) -> Any:
        name, *steps = self.var.lookups
        value = context.get(name, _MISSING)
        for step in steps:
            if value is _MISSING or callable(value):
                break
            if type(value) is dict:
                value = value.get(step, _MISSING)
            else:
                value = _MISSING if hasattr(value, "__getitem__") else getattr(value, step, _MISSING)
        # All else is left to Django. `{% translate word %}` marks its variable only when it is drawn.
        if value is _MISSING or callable(value) or self.var.translate:
            return super().resolve(context, ignore_failures)
        return value


class _Variable(VariableNode):
    def render(self, context: Context) -> str:
        value = self.filter_expression.resolve(context)
        kind = type(value)
        if kind is str:
            return html.escape(value) if context.autoescape else str(value)
        if kind is SafeString or kind is int or kind is float:
            return str(value)
        return render_value_in_context(value, context)


class _Url(URLNode):
    view_name: Any
    args: Any

    def render(self, context: Context) -> str:
        address = url_of(self.view_name.resolve(context), *[str(arg.resolve(context)) for arg in self.args])
        return html.escape(address) if context.autoescape else address


class _Static(StaticNode):
    drawn = ""

    def render(self, context: Context) -> str:
        self.drawn = self.drawn or super().render(context)
        return self.drawn


class _Translation(TranslateNode):
    def render(self, context: Context) -> str:
        drawn: dict[str | None, str] = vars(self).setdefault("drawn_by_language", {})
        language = get_language()
        if language not in drawn:
            drawn[language] = super().render(context)
        return drawn[language]
