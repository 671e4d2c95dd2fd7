"""A player's crest: initials, a colour and a shape. It follows from the name, so nothing is stored."""

import re
import zlib
from dataclasses import dataclass
from functools import lru_cache

# css/theme.css has this many colours, and css/crests.css this many shapes.
COLOURS = 8
SHAPES = 8


@dataclass(frozen=True, slots=True)
class Crest:
    initials: str
    colour: int
    shape: int


@lru_cache(maxsize=4096)
def crest_of(name: str) -> Crest:
    shape, colour = divmod(zlib.crc32(name.casefold().encode()) % (SHAPES * COLOURS), COLOURS)
    return Crest(_initials(name), colour, shape)


def _initials(name: str) -> str:
    """The first letters of two words, or else the first two letters. A note such as "(bot)" is left out."""
    words: list[str] = re.findall(r"[^\W_]+", name.partition("(")[0]) or ["?"]
    letters = words[0][:2] if len(words) == 1 else words[0][0] + words[1][0]
    return letters.upper()[:2]
