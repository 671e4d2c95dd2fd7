"""The sign-in providers that the environment turns on. No error repeats a secret."""

from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from operations.configuration import addresses, variables

NAMES = {"discord": "Discord", "google": "Google", "github": "GitHub"}
LONGEST_NAME = 40


def turned_on() -> list[dict[str, str]]:
    """The fields of an `accounts.providers.offered.Provider` for each."""
    found = [
        {"key": key, "name": name, **_credentials(key)}
        for key, name in NAMES.items()
        if _is_given(key, "ID", "SECRET")
    ]
    if _is_given("oidc", "ID", "SECRET", "URL"):
        issuer = addresses.issuer("OUTPOST_OIDC_URL")
        found.append({"key": "oidc", "name": _oidc_name(issuer), "issuer": issuer, **_credentials("oidc")})
    elif variables.text("OUTPOST_OIDC_NAME"):
        raise ImproperlyConfigured(
            "OUTPOST_OIDC_NAME is set, so OUTPOST_OIDC_ID, OUTPOST_OIDC_SECRET and OUTPOST_OIDC_URL "
            "must be too."
        )
    return found


def _is_given(key: str, *parts: str) -> bool:
    names = [f"OUTPOST_{key.upper()}_{part}" for part in parts]
    given = [name for name in names if variables.text(name)]
    missing = [name for name in names if name not in given]
    if given and missing:
        raise ImproperlyConfigured(f"{given[0]} is set, so {' and '.join(missing)} must be too.")
    return bool(given)


def _credentials(key: str) -> dict[str, str]:
    prefix = f"OUTPOST_{key.upper()}"
    return {"client_id": _one_word(f"{prefix}_ID"), "secret": _one_word(f"{prefix}_SECRET")}


def _one_word(name: str) -> str:
    value = variables.text(name)
    if " " in value or not (value.isascii() and value.isprintable()):
        raise ImproperlyConfigured(f"{name} has a space or a character that is not ASCII. Copy it again.")
    return value


def _oidc_name(issuer: str) -> str:
    name = variables.text("OUTPOST_OIDC_NAME")
    if len(name) > LONGEST_NAME or not name.isprintable():
        raise ImproperlyConfigured(
            f"OUTPOST_OIDC_NAME must be one line of at most {LONGEST_NAME} characters."
        )
    return name or urlsplit(issuer).netloc
