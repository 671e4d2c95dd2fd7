"""Sentences that are worded later, in their reader's language. This needs no Django, so the rules can use it.

`str(sentence)` is always English. `core.translation.translate` gives the reader's language.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Sentence:
    """A whole sentence with `%(name)s` placeholders. If it has a plural, the value `count` chooses."""

    text: str
    values: Mapping[str, object] = field(default_factory=dict)
    plural: str = ""

    def __str__(self) -> str:
        text = self.plural if self.plural and self.values["count"] != 1 else self.text
        return self.fill(text, _in_english)

    def fill(self, text: str, write: Callable[[object], str]) -> str:
        """A text with no values is left as it is, so it may hold a bare percent sign."""
        return text % {name: write(value) for name, value in self.values.items()} if self.values else text


def sentence(text: str, /, **values: object) -> Sentence:
    """Marks the text for translation. A value may be another `Sentence`, such as the name of a region."""
    return Sentence(text, values)


def plural_sentence(one: str, many: str, /, *, count: int, **values: object) -> Sentence:
    return Sentence(one, {"count": count, **values}, many)


def _in_english(value: object) -> str:
    return f"{value:,}" if type(value) is int else str(value)
