"""The languages on offer: English, and each one that has a compiled catalogue."""

from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.translation import to_language


def found_in(folder: Path) -> list[tuple[str, str]]:
    """Each code with the language's own name for itself, in the order of the names."""
    codes = {"en", *(to_language(path.parts[-3]) for path in folder.glob("*/LC_MESSAGES/django.mo"))}
    names = {code: str(LANG_INFO[code]["name_local"]) for code in codes}
    offered = [(code, name[0].upper() + name[1:]) for code, name in names.items()]
    return sorted(offered, key=lambda language: language[1])
