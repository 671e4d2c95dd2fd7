"""The .po and .mo files. After changing a marked text or a translation, run `make messages`."""

import re

import pytest
from babel.messages.catalog import Catalog, Message

from operations.configuration import languages
from tests.translations.pseudo import libraries_catalogues
from translations import catalogues
from translations.borrowed import BORROWED
from translations.catalogues import forms
from translations.extract import catalogue

pytestmark = pytest.mark.once

PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[\d.]*[a-z%]|\{\w*\}")
TAG = re.compile(r"</?\w[^>]*>")
# A template puts a translation into the page as it is, even inside an attribute.
UNSAFE = re.compile(r'["<>]')


@pytest.fixture(scope="module")
def source():
    return catalogue()


@pytest.fixture(scope="module", params=catalogues.po_files(), ids=lambda path: path.parts[-3])
def language(request):
    return request.param, catalogues.read(request.param)


def faults_in(message):
    """A singular may do without its number, as in "one match", or have the placeholders of the plural."""
    english = forms(message.id)
    known = {mark for text in english for mark in PLACEHOLDER.findall(text)}
    for position, text in enumerate(filter(None, forms(message.string))):
        original = english[min(position, len(english) - 1)]
        marks, needed = set(PLACEHOLDER.findall(text)), set(PLACEHOLDER.findall(original))
        if message.pluralizable and position == 0:
            needed -= {"%(count)s"}
        if needed - marks - {"%%"} or marks - known or (known and "%" in PLACEHOLDER.sub("", text)):
            yield f"placeholders: {text}"
        if sorted(TAG.findall(text)) != sorted(TAG.findall(original)):
            yield f"tags: {text}"
        if set(UNSAFE.findall(TAG.sub("", text))) - set(UNSAFE.findall(TAG.sub("", original))):
            yield f"a straight quote or an angle bracket: {text}"


def test_every_message_is_translated(language):
    _, messages = language
    assert [message.id for message in messages if message.id and not catalogues.is_translated(message)] == []


def test_every_translation_keeps_its_placeholders_and_tags_and_is_safe_in_an_attribute(language):
    _, messages = language
    assert [fault for message in messages if message.id for fault in faults_in(message)] == []


def test_a_catalogue_has_the_messages_of_the_source_and_no_others(language, source):
    _, messages = language
    wanted, found = ({(one.context, forms(one.id)) for one in each if one.id} for each in (source, messages))
    assert (wanted - found, found - wanted, messages.obsolete) == (set(), set(), {}), "Run `make messages`."


def test_a_compiled_catalogue_is_up_to_date(language):
    path, messages = language
    is_current = path.with_suffix(".mo").read_bytes() == catalogues.as_mo(messages)
    assert is_current, "Run `make messages`."


def test_the_libraries_still_use_the_texts_that_we_translate_again():
    theirs = {forms(message.id) for library in libraries_catalogues() for message in library}
    assert [text for text in BORROWED if forms(text) not in theirs] == []


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("Hello %(name)s", "Salut %(nom)s", "placeholders"),
        ("Hello %(name)s", "Salut", "placeholders"),
        ("%(number)s%%", "%(number)s %", "placeholders"),
        ("Round {number}", "Manche {numéro}", "placeholders"),
        (("%(count)s day", "%(count)s days"), ("un jour", "des jours"), "placeholders"),
        ('<a href="%(url)s">Go</a>', "<a href=«%(url)s»>Aller</a>", "tags"),
        ("The “best”", 'Le "meilleur"', "a straight quote"),
    ],
)
def test_the_check_finds_each_kind_of_fault(english, translated, fault):
    [found] = faults_in(Message(english, translated))
    assert found.startswith(fault)


def test_updating_keeps_translations_drops_the_unused_and_doubts_a_reworded_plural():
    old, source = Catalog(locale="de"), Catalog()
    old.add("Kept", "Bleibt")
    old.add("Gone", "Weg")
    old.add(("A day", "Days"), ("Ein Tag", "Tage"))
    for text in ("Kept", "New", ("A day", "Many days")):
        source.add(text, locations=[("core/times.py", 7)])
    new = catalogues.updated(old, source)
    assert [(one.string, one.fuzzy) for one in new if one.id] == [
        ("Bleibt", False),
        ("", False),
        (("Ein Tag", "Tage"), True),
    ]
    assert not re.search(rb"times.py:7|Date", catalogues.as_po(new))
    assert b"Tage" not in catalogues.as_mo(new)


def test_one_new_file_adds_a_language(monkeypatch, tmp_path, source):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(catalogues, "catalogue", lambda: source)
    catalogues.main(["pt-br"])
    assert languages.found_in(tmp_path) == [("en", "English"), ("pt-br", "Português Brasileiro")]
    with pytest.raises(SystemExit, match="knows no language"):
        catalogues.main(["klingon"])
