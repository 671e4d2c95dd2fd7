"""Wording a `Sentence` or a refusal in the current language."""

from collections.abc import Iterable, Sequence

from django.utils.formats import number_format
from django.utils.translation import gettext, ngettext

from core.listing import listed, some_listed
from core.refusals import Refusal
from core.sentences import Sentence


def translate(value: object) -> str:
    """Whole numbers are grouped in thousands, and anything else is written as it is."""
    if isinstance(value, Refusal):
        return translate(value.sentence)
    if isinstance(value, Sentence):
        return value.fill(_translated_text(value), translate)
    if type(value) is int and abs(value) >= 1000:
        return number_format(value, force_grouping=True)
    return str(value)


def listing(words: Iterable[str | Sentence]) -> str:
    """Ann, Bob and Cat. As a refusal's value, use `core.listing.listed`, which the API gives in English."""
    return translate(listed(words))


def some_of(names: Sequence[str]) -> str:
    """Ann, Bob and 5 others."""
    return translate(some_listed(names))


def _translated_text(sentence: Sentence) -> str:
    if sentence.plural:
        return ngettext(sentence.text, sentence.plural, sentence.values["count"])  # type: ignore[arg-type]
    return gettext(sentence.text) if sentence.text else ""
