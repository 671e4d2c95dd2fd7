"""A language with no ASCII letters. Any that are left in what a player reads were never translated."""

import re
import string
from html.parser import HTMLParser
from pathlib import Path

import django.conf
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.apps import apps
from django.conf import settings

from accounts.zones import zone_names
from games.rules import GAMES
from games.rules.outpost18.cards import CARDS
from games.web import landing
from translations.extract import catalogue

LANGUAGE = "qps"
FULL_WIDTH = {ord(letter): ord(letter) + 0xFEE0 for letter in string.ascii_letters}
PLACEHOLDER_OR_MARKUP = re.compile(r"(%(?:\(\w+\))?[\d.]*[a-z%]|\{\w*\}|<[^>]+>|&\w+;)")

PLAYERS = ["Ann", "Bob", "Cat", "Dan", "Scout"]
LANGUAGE_NAMES = [name for _, name in settings.LANGUAGES]
NAMES = [*LANGUAGE_NAMES, *PLAYERS, *landing.PLAYERS, *GAMES.values(), *CARDS]
SAME_IN_EVERY_LANGUAGE = re.compile(
    "|".join(
        [
            r"https?://\S+",
            r"\S+@example\.org",
            rf"\b(?i:{'|'.join(NAMES)})\b",
            r"\b[0-9a-f]{64}\b",  # A seed, or its hash.
            r"\b[A-Z0-9]{6,8}\b",  # A room's code.
            r"\b\d{4}-Q[1-4]\b",  # A season's name.
            r"\b(recruit|captain|general)\b",  # What a program sends to choose a bot.
            ", ".join(sorted(dict(settings.LANGUAGES))),  # The codes of the languages.
            r"quick, steady, daily",  # What it sends to choose a pace.
            r"(Expecting|Unterminated|'utf-).*",  # What Python's own parser says of a broken file.
            r"\b(AN|BO|CA|DA|SC|R[E\d])\b",  # A player's initials, as charts show them.
            r"\b[A-Z][a-z]+-[A-Z][a-z]+-\d+\b",  # A guest's made-up name.
        ]
    )
)
ZONE = re.compile(r"\b(UTC|[A-Z]\w+/[\w/ -]+)")
READ_ALOUD = ("aria-label", "aria-description", "aria-valuetext", "title", "placeholder", "alt", "hx-confirm")
# Other attributes hold ids and keywords too, so they count only if they read like words for people.
LOOKS_LIKE_WORDS = re.compile(r"^[A-Z][a-z]+\b(?![-/_])|\b[a-z]{2,} [a-z]{2,} [a-z]{2,}\b")
NOT_PROSE = ("script", "style", "code", "pre")


def disguise(text):
    parts = PLACEHOLDER_OR_MARKUP.split(text)
    parts[::2] = [part.translate(FULL_WIDTH) for part in parts[::2]]
    return "".join(parts)


def build(folder):
    """Writes the language where LOCALE_PATHS can find it. It has Django's and allauth's messages too."""
    language = Catalog(fuzzy=False)
    for source in (*libraries_catalogues(), catalogue()):
        for message in source:
            if message.id and message.context != "date format":
                text = tuple(map(disguise, message.id)) if message.pluralizable else disguise(message.id)
                language.add(message.id, text, context=message.context)
    target = folder / LANGUAGE / "LC_MESSAGES" / "django.mo"
    target.parent.mkdir(parents=True)
    with target.open("wb") as file:
        write_mo(file, language)


def libraries_catalogues():
    homes = [Path(django.conf.__file__).parent]
    homes += [Path(apps.get_app_config(app).path) for app in ("auth", "humanize", "allauth")]
    for home in homes:
        with (home / "locale/en/LC_MESSAGES/django.po").open("rb") as file:
            yield read_po(file)


def is_english(text):
    without_zones = ZONE.sub(lambda zone: "" if zone[0].replace(" ", "_") in zone_names() else zone[0], text)
    return bool(re.search("[A-Za-z]", SAME_IN_EVERY_LANGUAGE.sub("", without_zones)))


def english_in(html):
    """The texts of a page that are shown, read aloud or given to scripts, and are not translated."""
    reader = _Reader()
    reader.feed(html)
    reader.close()
    return [" ".join(text.split()) for text in reader.texts if is_english(text)]


class _Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._is_prose = [], True

    def handle_starttag(self, tag, attrs):
        values = {name: value or "" for name, value in attrs}
        self._is_prose = self._is_prose and tag not in NOT_PROSE
        self.texts += [values[name] for name in READ_ALOUD if name in values]
        self.texts += [
            value
            for name, value in values.items()
            if name.startswith("data-") and name != "data-stamp" and LOOKS_LIKE_WORDS.search(value)
        ]
        if values.get("property") in ("og:title", "og:description") or values.get("name") == "description":
            self.texts.append(values.get("content", ""))
        if tag == "input" and values.get("type") in ("submit", "button"):
            self.texts.append(values.get("value", ""))

    def handle_endtag(self, tag):
        self._is_prose = self._is_prose or tag in NOT_PROSE

    def handle_data(self, data):
        if self._is_prose:
            self.texts.append(data)
