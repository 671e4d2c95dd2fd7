"""Environment variables as plain values. Whatever is wrong with one is said in one line."""

import os
import re

from django.core.exceptions import ImproperlyConfigured

ON = ("on", "true", "yes", "1")
OFF = ("off", "false", "no", "0")


def raw(name: str) -> str:
    return os.environ.get(name, "").strip()


def refuse_leftovers(name: str) -> None:
    """A shell drops quotes and comments, but the files of settings that systemd and Docker read keep some."""
    refuse_quotes(name)
    if re.search(r"(^|\s)#", raw(name)):
        raise ImproperlyConfigured(
            f"{name} has a # that looks like a comment. Move the comment to a line of its own. "
            "In a URL's password, write # as %23."
        )


def refuse_quotes(name: str) -> None:
    if re.fullmatch(r"""(["']).*\1""", raw(name)):
        raise ImproperlyConfigured(f"{name} has quotes around its value. Remove them.")


def text(name: str, default: str = "") -> str:
    refuse_leftovers(name)
    return raw(name) or default


def switch(name: str, *, default: bool) -> bool:
    value = text(name, "on" if default else "off").lower()
    if value not in ON + OFF:
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in ON


def choice(name: str, default: str, *others: str) -> str:
    value = text(name, default).lower()
    if value not in (default, *others):
        raise ImproperlyConfigured(f"{name} must be {' or '.join((default, *others))}, not {value!r}.")
    return value


def number(name: str, *, default: int) -> int:
    value = text(name, str(default))
    if not value.isdecimal():
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)
