"""QR codes, for getting a link from a screen to a phone."""

from functools import lru_cache

import segno
from django.utils.html import format_html
from django.utils.safestring import mark_safe

# A scanner needs this many blank modules around the code.
MARGIN = 4


@lru_cache(maxsize=256)
def qr_svg(text: str, label: str) -> str:
    """It is dark on white in both themes, since not every scanner reads a code that is inverted."""
    code = segno.make_qr(text, error="m")
    side, _ = code.symbol_size(border=MARGIN)
    return format_html(
        '<svg class="qr" viewBox="0 0 {side} {side}" role="img" aria-label="{label}">{drawing}</svg>',
        side=side,
        label=label,
        drawing=mark_safe(code.svg_inline(border=MARGIN, light="#fff", omitsize=True, svgclass=None)),
    )
