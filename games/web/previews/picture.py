"""Drawing a preview's picture. The backdrops in art/previews/ are made by art/previews.py."""

import io
import re
import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont

from accounts.crests import crest_of

SIZE = (1200, 630)
MARGIN = 56
TEXT, MUTED, ACCENT, OUTLINE = "#e8eef7", "#b9c6d8", "#ffb547", "#0b1018"
GOOD, BAD = "#5fd8a0", "#ff8577"
# Pillow does not smooth a polygon's edges, so a crest is drawn this many times too large and then shrunk.
OVERSAMPLING = 4


@dataclass(frozen=True, slots=True)
class Figure:
    """One seat in the picture. A free seat has no name."""

    name: str = ""
    # Without a seat's colour, the crest has its player's own.
    colour: int | None = None
    has_won: bool = False


@dataclass(frozen=True, slots=True)
class Card:
    """All that a picture shows."""

    game: str
    headline: str
    detail: str
    figures: tuple[Figure, ...]
    # In place of the figures, a puzzle's result has a square for each try, which was right or wrong.
    tries: tuple[bool, ...] = ()


@lru_cache(maxsize=32)
def draw(card: Card) -> bytes:
    picture = _backdrop(card.game).copy()
    pen, width = ImageDraw.Draw(picture), SIZE[0] - 2 * MARGIN
    _write(pen, card.headline, (MARGIN, 226), width, sizes=range(76, 43, -4), weight=800, colour=TEXT)
    _write(pen, card.detail, (MARGIN, 286), width, sizes=range(34, 25, -2), weight=500, colour=MUTED)
    column = min(250, width // max(1, len(card.figures)))
    for position, figure in enumerate(card.figures):
        _draw_figure(picture, figure, centre=MARGIN + column * position + column // 2, column=column)
    for position, is_right in enumerate(card.tries):
        _draw_try(pen, left=MARGIN + 136 * position, is_right=is_right)
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()


def drawable(text: str) -> str:
    """The typeface has only Western European letters. Others lose their accents, or become a dot."""
    return "".join(map(_drawable_character, unicodedata.normalize("NFC", " ".join(text.split()))))


def _drawable_character(character: str) -> str:
    if unicodedata.category(character)[0] in "CM":  # These are controls and loose accents.
        return ""
    for candidate in (character, unicodedata.normalize("NFKD", character)[0]):
        if candidate <= "ÿ" or candidate in "Œœ’„“”–…":
            return candidate
    return "·"


def _draw_try(pen: ImageDraw.ImageDraw, *, left: int, is_right: bool) -> None:
    top, side = 400, 116
    pen.rounded_rectangle((left, top, left + side, top + side), radius=24, fill=GOOD if is_right else BAD)
    tick, cross = [[(28, 60), (50, 82), (88, 36)]], [[(34, 34), (82, 82)], [(82, 34), (34, 82)]]
    for stroke in tick if is_right else cross:
        pen.line([(left + x, top + y) for x, y in stroke], fill=OUTLINE, width=14, joint="curve")


def _draw_figure(picture: Image.Image, figure: Figure, *, centre: int, column: int) -> None:
    pen, side, base = ImageDraw.Draw(picture), min(150, column - 26), 520
    left, top = centre - side // 2, base - side
    if not figure.name:
        inset = side // 10
        pen.ellipse((left + inset, top + inset, left + side - inset, base - inset), outline=MUTED, width=3)
        pen.text((centre, base - side // 2), "+", MUTED, _font(side // 2, 300), anchor="mm")
        return
    crest = _crest(figure, side)
    picture.paste(crest, (left, top), crest)
    if figure.has_won:
        points = [(-30, 0), (-36, -36), (-16, -20), (0, -44), (16, -20), (36, -36), (30, 0)]
        pen.polygon([(centre + x, top - 4 + y) for x, y in points], ACCENT)
    colour = ACCENT if figure.has_won else TEXT
    sizes = range(32, 17, -2)
    _write(pen, figure.name, (centre, 566), column - 12, sizes=sizes, weight=700, colour=colour, anchor="ms")


def _crest(figure: Figure, side: int) -> Image.Image:
    crest, large = crest_of(drawable(figure.name)), side * OVERSAMPLING
    fill = _crest_colours()[crest.colour if figure.colour is None else figure.colour]
    image = Image.new("RGBA", (large, large), OUTLINE + "00")
    pen, corners = ImageDraw.Draw(image), _crest_shapes()[crest.shape]
    for scale, colour in ((1, OUTLINE), (0.88, fill)):
        if corners:
            pen.polygon([tuple(large * (0.5 + (at - 0.5) * scale) for at in xy) for xy in corners], colour)
        else:
            pen.circle((large / 2, large / 2), 0.45 * large * scale, colour)
    pen.text((large / 2, large / 2), crest.initials, OUTLINE, _font(int(large * 0.35), 800), anchor="mm")
    return image.reduce(OVERSAMPLING)


def _write(
    pen: ImageDraw.ImageDraw,
    text: str,
    at: tuple[int, int],
    width: int,
    *,
    sizes: range,
    weight: int,
    colour: str,
    anchor: str = "ls",
) -> None:
    """It uses the largest of the sizes that fits the width, and shortens the text if none does."""
    text = drawable(text)
    size = next((size for size in sizes if _font(size, weight).getlength(text) <= width), sizes[-1])
    font = _font(size, weight)
    while font.getlength(text) > width:
        text = text[:-2] + "…"
    pen.text(at, text, colour, font, anchor=anchor, stroke_width=size // 9, stroke_fill=OUTLINE)


@cache
def _font(size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(_static("vendor/inter-latin.woff2"), size)
    font.set_variation_by_axes([weight])
    return font


@cache
def _backdrop(game: str) -> Image.Image:
    with Image.open(_static(f"art/previews/{game}.png")) as image:
        return image.convert("RGB")


@cache
def _crest_colours() -> list[str]:
    """The colours and shapes are read from the styles, so that a crest looks as it does on the site."""
    return re.findall(r"\.s\d \{.*--bright: (#\w+)", _static("css/theme.css").read_text())


@cache
def _crest_shapes() -> list[list[tuple[float, float]]]:
    """Each shape's corners, from 0 to 1. The circle has none."""
    outlines = re.findall(r"\.shape\d \{ clip-path: (.*)\}", _static("css/crests.css").read_text())
    corners = [re.findall(r"(\d+)% (\d+)%", outline) for outline in outlines]
    return [[(int(x) / 100, int(y) / 100) for x, y in shape] for shape in corners]


def _static(name: str) -> Path:
    return Path(str(finders.find(name)))
