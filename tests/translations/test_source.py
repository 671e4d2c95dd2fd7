"""What can be seen without running the site, and so holds for states that no walk reaches."""

import ast
import re

import pytest
from django.template.base import Lexer, TokenType

from tests.translations.pseudo import english_in
from translations.extract import KEYWORDS, ROOT, catalogue, python_files, template_files

pytestmark = [pytest.mark.slow, pytest.mark.once]

# These blocks hold the names of CSS classes, or attributes.
MARKUP_BLOCK = re.compile(r"{% block (width|troubles|\w+_attributes) %}.*?{% endblock %}", re.DOTALL)
SCRIPTS = [*(ROOT / "outpost_site/static/js").rglob("*.js"), *(ROOT / "templates").rglob("*.js")]
COMMENT_OR_STRING = re.compile(r"""//[^\n]*|/\*.*?\*/|"([^"\n]*)"|'([^'\n]*)'|`([^`]*)`""", re.DOTALL)
WORDS_FOR_PEOPLE = re.compile(r"^[A-Z][a-z]+([ .…!?]|$)|(^|\s)[a-z]+ [a-z]+([ .]|$)|0 [a-z]+( |$)")
NOT_FOR_PEOPLE = {"Enter", "Escape", "Home", "End", "Tab", "Outpost", "notice error"}
ENGLISH_GRAMMAR = re.compile(r"""\bpluralize\b|\|capfirst\b|\|yesno(?!:["']true,false["'])""")


def unmarked_in_template(source):
    if source.startswith("{# Attributes of "):  # Such a template is included inside a tag.
        source = f"<p {source}>"
    literal, is_marked = [], False
    for token in Lexer(MARKUP_BLOCK.sub("", source)).tokenize():
        if token.token_type == TokenType.BLOCK and re.match("(end)?(blocktrans|comment)", token.contents):
            is_marked = not token.contents.startswith("end")
        literal.append(token.contents if token.token_type == TokenType.TEXT and not is_marked else " ")
    return english_in("".join(literal))


def sentences_in_script(source):
    texts = ["".join(groups) for groups in COMMENT_OR_STRING.findall(source)]
    return [
        text
        for text in texts
        if WORDS_FOR_PEOPLE.search(re.sub(r"\$\{.*?\}", "0", text)) and text not in NOT_FOR_PEOPLE
    ]


def marked_texts(source):
    """The first text given to each call that marks text, as a node of the syntax tree."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) in KEYWORDS and node.args:
            yield node.args[1 if "pgettext" in node.func.id else 0]


def glued_in_python(source):
    return [ast.unparse(text) for text in marked_texts(source) if isinstance(text, ast.JoinedStr | ast.BinOp)]


def found_by(check, paths):
    return [f"{path.relative_to(ROOT)}: {text}" for path in paths for text in check(path.read_text())]


def test_templates_hold_no_unmarked_text():
    templates = [path for path in template_files() if path.suffix != ".js"]
    assert found_by(unmarked_in_template, templates) == []


def test_scripts_hold_no_sentences():
    assert found_by(sentences_in_script, SCRIPTS) == []


def test_no_word_is_bent_by_the_rules_of_english():
    assert found_by(ENGLISH_GRAMMAR.findall, [*template_files(), *python_files()]) == []


def test_no_refusal_or_marked_text_is_glued_together():
    assert found_by(glued_in_python, python_files()) == []


def test_the_catalogue_has_every_marked_text():
    """Babel reads tokens and not syntax, so it can overlook a call that is nested in another."""
    known = {message.id[0] if message.pluralizable else message.id for message in catalogue()}

    def overlooked(source):
        texts = [text.value for text in marked_texts(source) if isinstance(text, ast.Constant)]
        return [text for text in texts if text not in known]

    assert found_by(overlooked, python_files()) == []


@pytest.mark.parametrize(
    ("check", "source", "found"),
    [
        (
            unmarked_in_template,
            '{% if a %}<b title="Tip">Go</b>{% endif %}{% translate "No" %}',
            ["Tip", "Go"],
        ),
        (unmarked_in_template, "{% blocktranslate %}{{ n }} sent{% endblocktranslate %} twice", ["twice"]),
        (sentences_in_script, 'a("Copied"); b(`${n} left`); c("click") // "So"', ["Copied", "${n} left"]),
        (ENGLISH_GRAMMAR.findall, '{{ n|pluralize }} {{ a|yesno:"on,off" }}', ["pluralize", "|yesno"]),
        (glued_in_python, 'NotNow(f"{n} seats"); NotNow("%(n)s seats", n=n)', ["f'{n} seats'"]),
    ],
)
def test_each_check_finds_what_it_is_for(check, source, found):
    assert check(source) == found
