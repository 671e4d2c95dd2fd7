"""Which names a player may choose: none that could be taken for the site, a bot or another player."""

import re
import secrets

from django.db.models import Func, Value
from django.db.models.functions import Lower, Replace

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
# A guest who types no name gets one of each, and a number.
COLOURS = "Amber Azure Coral Dusk Ember Frost Gold Hazel Indigo Jade Lilac Moss Navy Olive Ruby Teal"
ANIMALS = "Badger Crane Elk Finch Fox Gecko Heron Ibex Lynx Marten Newt Otter Puffin Raven Seal Wren"


def made_up() -> str:
    colour, animal = secrets.choice(COLOURS.split()), secrets.choice(ANIMALS.split())
    return f"{colour}-{animal}-{secrets.randbelow(10_000)}"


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
    return any(_RESERVED.fullmatch(as_read(form)) for form in (name, without_number))
