"""`make messages`: brings each language's .po file up to date with the source, and compiles it.

python -m translations.catalogues       # every language
python -m translations.catalogues it    # and start an Italian one
"""

import io
import sys
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from django.conf.locale import LANG_INFO
from django.utils.translation import to_language, to_locale

from translations.extract import ROOT, catalogue

FOLDER = ROOT / "outpost_site" / "locale"
HEADER_COMMENT = "# Outpost's text in one language. docs/translating.md says how to correct it."


class Language(Catalog):
    """Its header has no dates or versions, so a file changes only when a text does."""

    @property
    def mime_headers(self) -> list[tuple[str, str]]:
        return [
            ("Language", str(self.locale_identifier)),
            ("Plural-Forms", self.plural_forms),
            ("MIME-Version", "1.0"),
            ("Content-Type", "text/plain; charset=utf-8"),
            ("Content-Transfer-Encoding", "8bit"),
        ]

    @mime_headers.setter
    def mime_headers(self, headers: list[tuple[str, str]]) -> None:
        self._set_mime_headers(headers)


def po_files() -> list[Path]:
    return sorted(FOLDER.glob("*/LC_MESSAGES/django.po"))


def read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """A message's one text, or its singular and plurals."""
    return tuple(text) if isinstance(text, tuple | list) else (text or "",)


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def updated(old: Catalog, source: Catalog) -> Language:
    """The source's messages with the translations that `old` has of them. The rest of `old` is dropped."""
    new = _empty_like(old)
    for message in source:
        if not message.id:
            continue
        known = old.get(message.id, message.context)
        is_same = known is not None and known.pluralizable == message.pluralizable
        entry = new.add(
            message.id,
            ("",) * new.num_plurals if message.pluralizable else "",
            locations=[(path, None) for path in sorted({path for path, _ in message.locations})],
            auto_comments=message.auto_comments,
            context=message.context,
        )
        if known and is_same:
            entry.string, entry.user_comments = known.string, known.user_comments
            # A message is found by its singular, so only its plural can have been reworded.
            if known.fuzzy or forms(known.id) != forms(message.id):
                entry.flags.add("fuzzy")
    return new


def as_po(language: Catalog) -> bytes:
    """A text stays on one line, so that it can be searched for."""
    file = io.BytesIO()
    write_po(file, language, width=None)
    return file.getvalue()


def as_mo(language: Catalog) -> bytes:
    """What is not translated yet is left out, and so is shown in English."""
    finished = _empty_like(language)
    for message in language:
        if message.id and is_translated(message):
            finished.add(message.id, message.string, context=message.context)
    file = io.BytesIO()
    write_mo(file, finished)
    return file.getvalue()


def _empty_like(language: Catalog) -> Language:
    empty = Language(locale=language.locale_identifier, header_comment=HEADER_COMMENT, fuzzy=False)
    empty.mime_headers = [("Plural-Forms", language.plural_forms)]
    return empty


def start(code: str) -> None:
    """Writes a file with no messages yet, unless the language has one."""
    code = to_language(code)
    if "name_local" not in LANG_INFO.get(code, {}):
        sys.exit(f"Django knows no language with the code {code!r}. Give one such as it, nl or pt-br.")
    path = FOLDER / to_locale(code) / "LC_MESSAGES" / "django.po"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_po(_empty_like(Catalog(locale=to_locale(code)))))


def main(new_codes: list[str]) -> None:
    for code in new_codes:
        start(code)
    source = catalogue()
    for path in po_files():
        language = updated(read(path), source)
        path.write_bytes(as_po(language))
        path.with_suffix(".mo").write_bytes(as_mo(language))
        left = sum(1 for message in language if message.id and not is_translated(message))
        print(f"{path.parts[-3]}: {len(language):,} messages, {left:,} still to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
