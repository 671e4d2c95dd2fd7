"""Finding whom a chat message mentions."""

import re
import unicodedata

from django.db.models.functions import Lower

from accounts.models import LONGEST_NAME, User

NAME = r"[a-z0-9][a-z0-9_.-]*"
# An e-mail address has something before its @: a Latin letter or digit, or any letter if a domain follows.
ADDRESS = rf"[a-z0-9]@{NAME}|[\w+-]@[a-z0-9-]+(?:\.[a-z0-9-]+)*\.[a-z]{{2,}}"
ADDRESS_OR_MENTION = re.compile(rf"{ADDRESS}|@({NAME})")


def names_in(text: str) -> set[str]:
    """The players' names, in lower case.

    Names may hold dots, hyphens and underscores, and so may the sentence around them. So `@ann-marie's`
    mentions ann-marie if there is such a player, and otherwise ann.
    """
    text = unicodedata.normalize("NFKC", text).lower()  # This takes in the wide @ of East Asian keyboards.
    mentions = [_possible_names(run) for run in ADDRESS_OR_MENTION.findall(text) if run]
    if not mentions:
        return set()
    players = User.objects.annotate(name=Lower("username")).filter(name__in=set().union(*mentions))
    known = set(players.values_list("name", flat=True))
    return {max(possible & known, key=len) for possible in mentions if possible & known}


def _possible_names(run: str) -> set[str]:
    """Each beginning of the text after an @ that does not stop in the middle of a word."""
    ends = (end for end in range(1, LONGEST_NAME + 1) if not run[end - 1 : end + 1].isalnum())
    return {run, *(run[:end] for end in ends)}
