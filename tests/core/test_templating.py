"""The quicker nodes draw what Django's own do."""

import pytest
from django.template import Context, Engine
from django.utils import translation
from django.utils.safestring import mark_safe

BUILTINS = ["django.templatetags.i18n", "django.templatetags.static"]
VALUES = {
    "text": "<a b='c'>&\"",
    "safe": mark_safe("<b>"),
    "number": 12345,
    "things": ["<", None, True],
    "table": {"items": 2, 1: "one"},
}


def template(source, loader="core.templating.Loader"):
    loaders = [(loader, [("django.template.loaders.locmem.Loader", {"page": source})])]
    return Engine(loaders=loaders, builtins=BUILTINS).get_template("page")


@pytest.mark.parametrize(
    "source",
    [
        "{{ text }} {{ safe }} {{ number }} {{ things }} {{ missing }} {{ text|upper }} {{ text|safe }}",
        "{% for thing in things %}{% if thing %}{{ thing }}{% else %}{{ text }}{% endif %}{% endfor %}",
        "{{ text.upper }} {{ things.0 }} {{ number.real.imag }} {{ number.bit_length }} {{ number.no.more }}",
        "{{ table.items }} {{ table.keys }} {{ table.1 }} {% if table.no is None and number %}!{% endif %}",
        "{% autoescape off %}{{ text }} {% url 'profile' text %}{% endautoescape %}",
        "{% url 'profile' text %} {% url 'profile' name=number %} {% url 'home' as home %}{{ home }}",
        "{% static 'css/base.css' %} {% for name in 'ab' %}{% static name %}{% endfor %}",
        "{% translate 'Yes' %} {% translate 'May' context 'alt. month' %} {% translate 'No' as no %}{{ no }}",
        "{% for word in 'ab' %}{% translate word %} {% translate 'No'|add:word %}{% endfor %}",
    ],
)
def test_a_template_gives_what_it_would_with_djangos_loader(source):
    ours, djangos = template(source), template(source, "django.template.loaders.cached.Loader")
    for language in ("en", "fr", "en"):
        with translation.override(language):
            assert ours.render(Context(VALUES)) == djangos.render(Context(VALUES))


def test_a_bare_number_has_no_decimal_comma_in_any_language():
    with translation.override("fr"):
        drawn = template("{% if x %}{{ x }} {{ x|floatformat }}{% endif %}").render(Context({"x": 1.5}))
    assert drawn == "1.5 1,5"


def test_oneline_drops_the_templates_own_line_breaks_and_keeps_those_of_values():
    source = """<p> {% oneline %}
      {% for word in words %}
        {% if forloop.first %}
          <b>{{ word }}</b>
        {% else %}
          , and {{ word }}
        {% endif %}
      {% endfor %}
      .
    {% endoneline %}\n</p>"""
    page = Engine(builtins=["core.templating"]).from_string(source)
    assert page.render(Context({"words": ["<", "a\n b"]})) == "<p> <b>&lt;</b>, and a\n b.\n</p>"
