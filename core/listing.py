"""Lists of names that are worded later, in their reader's language. This needs no Django.

Use these as values of a sentence or a refusal. `core.translation` has forms that are worded at once.
"""

from collections.abc import Iterable, Sequence

from core.sentences import Sentence, plural_sentence, sentence

MOST_NAMED = 3


def listed(words: Iterable[str | Sentence]) -> str | Sentence:
    """Ann, Bob and Cat."""
    start, *rest = list(words) or [""]
    for word in rest[:-1]:
        # Translators: This joins the items of a list, all but the last.
        start = sentence("%(start)s, %(next)s", start=start, next=word)
    # Translators: This joins the last item to a list of one or more items.
    return sentence("%(start)s and %(last)s", start=start, last=rest[-1]) if rest else start


def some_listed(names: Sequence[str]) -> str | Sentence:
    """Ann, Bob and 5 others."""
    if len(names) <= MOST_NAMED:
        return listed(names)
    return plural_sentence(
        "%(first)s, %(second)s and %(count)s other",
        "%(first)s, %(second)s and %(count)s others",
        count=len(names) - 2,
        first=names[0],
        second=names[1],
    )
