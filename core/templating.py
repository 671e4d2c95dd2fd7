"""Django's templates, with quicker forms of the tags that every page uses dozens of times."""

from typing import Any

from django import template
from django.contrib.humanize.templatetags import humanize
from django.http import HttpRequest
from django.template import defaulttags
from django.template.backends import django as backend
from django.template.base import Parser, Token
from django.template.context import make_context
from django.utils.html import escape
from django.utils.safestring import SafeString

from core.urls import url_of

register = template.Library()


class Templates(backend.DjangoTemplates):
    """Writes a bare `{{ number }}` as Python does, in every language.

    Most such numbers are ids, form values and SVG coordinates, which a decimal comma would break.
    A figure that people read goes through `intcomma` or `floatformat`, which do follow the language.
    """

    def get_template(self, template_name: str) -> Any:
        found: Any = super().get_template(template_name)
        return _Template(found.template, self)


class _Template(backend.Template):
    template: Any

    def render(self, context: Any = None, request: HttpRequest | None = None) -> SafeString:
        drawn: SafeString = self.template.render(make_context(context, request, use_l10n=False))
        return drawn


@register.tag
def url(parser: Parser, token: Token) -> template.Node:
    node: Any = defaulttags.url(parser, token)
    is_simple = not node.kwargs and not node.asvar
    return _RememberedUrl(node.view_name, node.args, {}, None) if is_simple else node


class _RememberedUrl(defaulttags.URLNode):
    view_name: Any
    args: Any

    def render(self, context: template.Context) -> str:
        address = url_of(self.view_name.resolve(context), *[str(arg.resolve(context)) for arg in self.args])
        return escape(address) if context.autoescape else address


@register.filter(is_safe=True)
def intcomma(value: Any) -> str:
    """A number below a thousand has no separator to look up."""
    return str(value) if type(value) is int and -1000 < value < 1000 else humanize.intcomma(value)
