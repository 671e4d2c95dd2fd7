"""Collects every text that is marked for translation."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract
from django.utils.translation.template import templatize

from core.refusals import Refusal
from translations.borrowed import BORROWED

ROOT = Path(__file__).resolve().parent.parent
# Only operators and programmers read what the files whose paths start like this have to say.
IN_ENGLISH = (
    "benchmarks/",
    "moderation/admin/",
    "operations/backup",
    "templates/admin/",
    "templates/api_docs.html",
    "tests/",
    "translations/",
)
# For each function that marks text, the places of its arguments that hold it. "c" is a context.
KEYWORDS = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop", "sentence"), (1,)),
    **dict.fromkeys(("ngettext", "ngettext_lazy", "plural_sentence"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ((1, "c"), 2, 3)),
    **{kind.__name__: (1,) for kind in Refusal.__subclasses__()},
}


def python_files() -> list[Path]:
    packages = [marker.parent for marker in ROOT.glob("*/__init__.py")]
    return _for_players(path for package in packages for path in package.rglob("*.py"))


def template_files() -> list[Path]:
    templates = (ROOT / "templates").rglob("*")
    return _for_players(path for path in templates if path.suffix in (".html", ".txt", ".js"))


def _for_players(paths: Iterable[Path]) -> list[Path]:
    return sorted(path for path in paths if not path.relative_to(ROOT).as_posix().startswith(IN_ENGLISH))


def catalogue() -> Catalog:
    found = Catalog(project="Outpost", domain="django")
    for path, source in _sources():
        marked = extract(
            "python", io.BytesIO(source.encode()), KEYWORDS, ["Translators:"], strip_comment_tags=True
        )
        for line, message, comments, context in marked:
            place = (path.relative_to(ROOT).as_posix(), line)
            found.add(message, locations=[place], auto_comments=comments, context=context)
    for text in BORROWED:
        found.add(text, locations=[("translations/borrowed.py", None)])
    return found


def _sources() -> Iterator[tuple[Path, str]]:
    for path in python_files():
        yield path, path.read_text(encoding="utf-8")
    for path in template_files():
        # Django turns a template into calls of gettext. Python's tokenizer would refuse their indentation.
        calls = templatize(path.read_text(encoding="utf-8"), origin=str(path))
        yield path, "\n".join(line.lstrip() for line in calls.split("\n"))
