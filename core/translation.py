"""The languages on offer, and wording a `Sentence`, a refusal, a list or a number in the current one."""

from collections.abc import Iterable, Sequence

from django.conf import settings
from django.utils.formats import number_format
from django.utils.translation import get_supported_language_variant, gettext, ngettext, pgettext

from core.listing import listed, some_listed
from core.refusals import Illegal, Refusal
from core.sentences import Sentence

ENGLISH = "en"


def offered(code: str | None) -> str:
    """The language on offer that serves this code, such as de for de-CH. It is blank if there is none."""
    try:
        return get_supported_language_variant((code or "").strip().lower().replace("_", "-"))
    except LookupError:
        return ""


def require_offered(code: str) -> str:
    if language := offered(code):
        return language
    codes = ", ".join(sorted(dict(settings.LANGUAGES)))
    raise Illegal("The language must be one of: %(languages)s.", code="unknown_language", languages=codes)


def translate(value: object) -> str:
    """Numbers get the language's separators, and anything else is written as it is."""
    if isinstance(value, Refusal):
        return translate(value.sentence)
    if isinstance(value, Sentence):
        return value.fill(_translated_text(value), translate)
    if type(value) is float or (type(value) is int and abs(value) >= 1000):
        return number_format(value, force_grouping=True)
    return str(value)


def listing(words: Iterable[str | Sentence]) -> str:
    """Ann, Bob and Cat. As a refusal's value, use `core.listing.listed`, which the API gives in English."""
    return translate(listed(words))


def some_of(names: Sequence[str]) -> str:
    """Ann, Bob and 5 others."""
    return translate(some_listed(names))


def ordinal(number: int) -> str:
    """1st, 22nd. Django's own has HTML in French, which a mail or a push would show as it is."""
    ending = 0 if number % 100 in (11, 12, 13) else number % 10
    if number == 1:
        pattern = pgettext("ordinal of 1", "%(number)sst")
    elif ending == 1:
        pattern = pgettext("ordinal of 21, 31 and so on", "%(number)sst")
    elif ending == 2:
        pattern = pgettext("ordinal of 2, 22 and so on", "%(number)snd")
    elif ending == 3:
        pattern = pgettext("ordinal of 3, 23 and so on", "%(number)srd")
    else:
        pattern = pgettext("ordinal of any other number", "%(number)sth")
    return pattern % {"number": number}


def percentage(number: int) -> str:
    """Many languages put a space before the sign."""
    return pgettext("percentage", "%(number)s%%") % {"number": number}


def _translated_text(sentence: Sentence) -> str:
    if sentence.plural:
        return ngettext(sentence.text, sentence.plural, sentence.values["count"])  # type: ignore[arg-type]
    return gettext(sentence.text) if sentence.text else ""
