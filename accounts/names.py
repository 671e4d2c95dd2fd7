"""Which names a player may choose: none that could be taken for the site, a bot or another player."""

import re
import secrets
import unicodedata

from django.conf import settings
from django.db.models import Func, Value
from django.db.models.functions import Lower, Replace
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext, pgettext_lazy

# What is easily misread, and what it is read as. Names ignore case, so an i may be shown as an I.
# An index is built on these, so changing them needs a migration.
LOOK_ALIKES = (
    (".", ""),
    ("-", ""),
    ("_", ""),
    ("i", "l"),
    ("1", "l"),
    ("0", "o"),
    ("5", "s"),
    ("rn", "m"),
    ("vv", "w"),
)
THE_SITE = (
    "outpost outpost18 site system official admin administrator moderator mod operator staff support root"
)
ITS_BOTS = "bot recruit captain general tutor coach"
# Boards call the reader "You", and a deleted account "Former player".
ITS_LABELS = "you formerplayer"
# Other languages have their own words for some of these.
TRANSLATED_LABELS = (_("You"), _("Former player"), _("Recruit"), _("Captain"), _("General"), _("Tutor"))

# A guest who types no name gets one of each, and a number.
# Translators: Give any words of up to 10 letters from A to Z. Each colour must suit each animal.
COLOURS = pgettext_lazy(
    "guests’ names",
    "Amber Azure Coral Dusk Ember Frost Gold Hazel Indigo Jade Lilac Moss Navy Olive Ruby Teal",
)
ANIMALS = pgettext_lazy(
    "guests’ names",
    "Badger Crane Elk Finch Fox Gecko Heron Ibex Lynx Marten Newt Otter Puffin Raven Seal Wren",
)


def made_up() -> str:
    """In the current language."""
    return guest_name(
        secrets.choice(COLOURS.split()), secrets.choice(ANIMALS.split()), secrets.randbelow(10_000)
    )


def guest_name(colour: str, animal: str, number: int) -> str:
    words = pgettext("guests’ names", "%(colour)s-%(animal)s") % {"colour": colour, "animal": animal}
    return f"{_in_ascii(words)}-{number}"


def without_accents(words: str) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", words) if not unicodedata.combining(part))


def _in_ascii(words: str) -> str:
    return re.sub("[^A-Za-z-]", "", without_accents(words))


def as_read(name: str) -> str:
    """The same for any two names that look alike."""
    name = name.lower()
    for written, read in LOOK_ALIKES:
        name = name.replace(written, read)
    return name


def as_read_in_sql(column: str) -> Func:
    expression: Func = Lower(column)
    for written, read in LOOK_ALIKES:
        expression = Replace(expression, Value(written), Value(read))
    return expression


_RESERVED_WORDS = "|".join(map(as_read, f"{THE_SITE} {ITS_BOTS} {ITS_LABELS}".split()))
_RESERVED = re.compile(f"(the)?({_RESERVED_WORDS})+(team)?")


def is_reserved(name: str) -> bool:
    """Whether it has only reserved words, as `site-admin` and `General_2` do and `captain_hook` does not."""
    without_number = name.rstrip("0123456789._-")
    readings = {as_read(name), as_read(without_number)}
    return any(map(_RESERVED.fullmatch, readings)) or bool(readings & _labels_in_every_language())


def _labels_in_every_language() -> set[str]:
    labels: set[str] = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            labels.update(as_read(_in_ascii(str(label))) for label in TRANSLATED_LABELS)
    return labels - {""}
