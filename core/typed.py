"""Reading what people type, in their own language or in English: words, and whole numbers."""

import re
import unicodedata
from itertools import chain
from typing import Any

from django import forms
from django.utils import translation
from django.utils.formats import get_format
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

# A comma or a point before exactly three digits marks thousands in one country, and a fraction in another.
IN_THOUSANDS = re.compile(r"\+?[1-9][0-9]{0,2}(?P<mark>[.,'’])[0-9]{3}((?P=mark)[0-9]{3}){0,3}")
DIGITS = re.compile(r"\+?[0-9]{1,15}")


def plain(text: str) -> str:
    """In lower case, with single spaces and no accents."""
    letters = (letter for letter in unicodedata.normalize("NFKD", text) if not unicodedata.combining(letter))
    return " ".join("".join(letters).casefold().replace("’", "'").split())


def phrases(vocabulary: StrOrPromise) -> list[str]:
    """A vocabulary is a lazy translation that lists phrases between commas. The reader's own come first."""
    own = str(vocabulary)
    with translation.override(None):
        english = str(vocabulary)
    return list(dict.fromkeys(filter(None, map(plain, f"{own},{english}".split(",")))))


def any_of(*vocabularies: StrOrPromise) -> str:
    """A pattern for any of their phrases in `plain` text. It may touch a digit, but not another letter."""
    longest_first = sorted(chain(*map(phrases, vocabularies)), key=len, reverse=True)
    return rf"(?<![^\W\d])(?:{'|'.join(map(re.escape, longest_first))})(?![^\W\d])"


def unspaced(typed: str) -> str:
    """Normalising accepts the wide digits of East Asian keyboards."""
    return "".join(unicodedata.normalize("NFKC", typed).split())


def whole_number(typed: str) -> int | None:
    """1200, 1 200 or 1’200, and 1,200 or 1.200 where the reader's language groups thousands so.

    js/allocation-form.js reads a field alike.
    """
    text = unspaced(typed)
    if DIGITS.fullmatch(text) or (IN_THOUSANDS.fullmatch(text) and not may_be_a_fraction(text)):
        return int(re.sub(r"\D", "", text))
    return None


def may_be_a_fraction(typed: str) -> bool:
    """Whether it looks like thousands, but has the mark that begins a fraction in the reader's language."""
    found = IN_THOUSANDS.fullmatch(unspaced(typed))
    return bool(found and found["mark"] == get_format("DECIMAL_SEPARATOR"))


def unclear_number(typed: str) -> forms.ValidationError:
    return forms.ValidationError(
        _("“%(typed)s” could be thousands or a fraction. Type it with no comma or point."),
        params={"typed": typed.strip()},
    )


class WholeNumberField(forms.IntegerField):
    """It is a text field, because a browser's own number field would send 10.000 as ten."""

    widget = forms.TextInput({"inputmode": "numeric"})

    def to_python(self, value: Any) -> int | None:
        typed = "" if value is None else str(value)
        if may_be_a_fraction(typed):
            raise unclear_number(typed)
        number = whole_number(typed)
        return super().to_python(typed.strip()) if number is None else number
