"""The settings that are URLs. Each one works as it was meant, or is refused with its cause.

No error repeats any part of a URL, because a URL that was misread may hold its password anywhere.
"""

import ipaddress
import re
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qsl, unquote, urlencode, urlsplit

import environ
import idna
from django.core.exceptions import ImproperlyConfigured

from operations.configuration import variables

HOST_NAME = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*\.?")
WEB_PORTS = {"https": 443, "http": 80}
MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
STARTTLS_PORTS = (25, 587)
LONGEST_ISSUER = 200
# Celery fails on any option of redis-py that is not about TLS.
REDIS_TLS_OPTIONS = (
    *("ssl_cert_reqs", "ssl_check_hostname", "ssl_ca_certs", "ssl_ca_path", "ssl_ca_data"),
    *("ssl_certfile", "ssl_keyfile", "ssl_password", "ssl_ciphers"),
)


def site() -> str:
    """SITE_URL as a browser writes an origin, which is what requests are compared with."""
    if not (value := variables.text("SITE_URL")):
        return ""
    example = "such as https://play.example.org"
    if re.search("[@?#,]", value):
        raise ImproperlyConfigured(f"SITE_URL must be one host with nothing around it, {example}.")
    parts = _split("SITE_URL", value, *WEB_PORTS)
    if parts.path.strip("/"):
        raise ImproperlyConfigured(f"SITE_URL must be a host with no path, {example}.")
    host = _host("SITE_URL", parts).removesuffix(".")
    if "_" in host:
        raise ImproperlyConfigured("SITE_URL must have no _ in its host, or every request would be refused.")
    port = "" if parts.port in (None, WEB_PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{host}{port}"


def origins(name: str) -> list[str]:
    """Hosts separated by commas. Each is HTTPS unless it is written with http://."""
    found = []
    for entry in re.findall(r"[^\s,;]+", variables.text(name).lower()):
        if re.search("[@?#*]", entry):
            raise ImproperlyConfigured(f"{name} must be whole host names, separated by commas.")
        parts = _split(name, entry if "://" in entry else f"https://{entry}", *WEB_PORTS)
        port = f":{parts.port}" if parts.port else ""
        found.append(f"{parts.scheme}://{_host(name, parts)}{port}{parts.path.rstrip('/')}")
    return found


def issuer(name: str) -> str:
    """An OpenID Connect issuer, in one spelling however it was copied, because players' links store it."""
    value = variables.text(name)
    if re.search("[@?#]", value):
        raise ImproperlyConfigured(f"{name} must be a host and a path, such as https://id.example.org/club.")
    parts = _split(name, value, *WEB_PORTS)
    host = _host(name, parts)
    if parts.scheme == "http" and host not in ("localhost", "127.0.0.1", "[::1]"):
        raise ImproperlyConfigured(f"{name} must start with https://, unless it is on this machine.")
    port = "" if parts.port in (None, WEB_PORTS[parts.scheme]) else f":{parts.port}"
    path = parts.path.rstrip("/").removesuffix("/.well-known/openid-configuration")
    address = f"{parts.scheme}://{host}{port}{path}"
    if len(address) > LONGEST_ISSUER:
        raise ImproperlyConfigured(f"{name} must have at most {LONGEST_ISSUER} characters.")
    return address


def sqlite_file() -> Path | None:
    """The file that DATABASE_URL names, if it names one."""
    scheme, _, rest = variables.raw("DATABASE_URL").partition("://")
    if scheme.lower() != "sqlite":
        return None
    path = Path(rest.removeprefix("/")).expanduser()
    if rest.startswith("/") and path.is_file():
        return path
    variables.refuse_leftovers("DATABASE_URL")
    is_plain_path = rest.startswith("/") and not re.search(r"\?|:memory:", rest)
    if not is_plain_path or path.is_dir() or not path.parent.is_dir():
        raise ImproperlyConfigured(
            "DATABASE_URL must name a file in a folder that exists. "
            "A full path follows four slashes, as in sqlite:////srv/outpost.sqlite3."
        )
    return path


def postgres() -> dict[str, Any]:
    parts = _split("DATABASE_URL", variables.raw("DATABASE_URL"), "postgres", "postgresql", "sqlite")
    options = _options("DATABASE_URL", parts)
    if not parts.path.strip("/") and "service" not in options:
        raise ImproperlyConfigured("DATABASE_URL must end with the database's name, as in host/outpost.")
    query = f"?{parts.query}" if parts.query else ""
    address = f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/') or '/'}{query}"
    config: dict[str, Any] = environ.Env.db_url_config(address)
    config["HOST"] = unquote(config["HOST"])  # A socket's folder is written as %2Frun%2Fpostgresql.
    return config


def redis() -> str:
    """REDIS_URL in a form that Celery and redis-py read alike."""
    if not (value := variables.raw("REDIS_URL")):
        return ""
    parts = _split("REDIS_URL", value, "redis", "rediss")
    if parts.hostname:
        _host("REDIS_URL", parts)
    options = _options("REDIS_URL", parts)
    number = options.pop("db", parts.path.strip("/") or "0")
    if not re.fullmatch("[0-9]+", number):
        raise ImproperlyConfigured("REDIS_URL must end with a database's number, as in redis://host:6379/0.")
    if not set(options) <= set(REDIS_TLS_OPTIONS if parts.scheme == "rediss" else ()):
        raise ImproperlyConfigured(
            "REDIS_URL takes only options for TLS, such as ssl_ca_certs, and only with rediss://."
        )
    if parts.scheme == "rediss":
        # Unless it is told otherwise, Celery accepts any certificate.
        demand = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
        if demand not in ("required", "optional", "none"):
            raise ImproperlyConfigured("In REDIS_URL, ssl_cert_reqs must be required, optional or none.")
        options["ssl_cert_reqs"] = demand
    query = f"?{urlencode(options)}" if options else ""
    return f"{parts.scheme}://{parts.netloc}/{number}{query}"


def mail() -> dict[str, Any]:
    """Django's EMAIL_ settings."""
    if not (value := variables.raw("EMAIL_URL")):
        return {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}
    parts = _split("EMAIL_URL", value, *MAIL_PORTS)
    if parts.path.strip("/"):
        raise ImproperlyConfigured("EMAIL_URL must end with its host or port, as in smtp+tls://host:587.")
    user, password = unquote(parts.username or ""), unquote(parts.password or "")
    if bool(user) != bool(password):
        raise ImproperlyConfigured("EMAIL_URL needs both a user and a password before its @, or neither.")
    if not (user + password).isascii():
        raise ImproperlyConfigured("EMAIL_URL must have a user and password in ASCII: no other can be sent.")
    scheme = _mail_scheme(parts)
    return {
        "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "EMAIL_HOST": _host("EMAIL_URL", parts).strip("[]") if parts.hostname or user else "localhost",
        "EMAIL_PORT": parts.port or MAIL_PORTS[scheme],
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "EMAIL_USE_TLS": scheme == "smtp+tls",
        "EMAIL_USE_SSL": scheme == "smtp+ssl",
    }


def _mail_scheme(parts: SplitResult) -> str:
    """One of smtp, smtp+tls and smtp+ssl, to which the other ways of asking for TLS come down."""
    scheme = parts.scheme
    if scheme == "smtps":
        scheme = "smtp+tls" if parts.port in STARTTLS_PORTS else "smtp+ssl"
    for option, value in _options("EMAIL_URL", parts).items():
        named = {"email_use_tls": "smtp+tls", "email_use_ssl": "smtp+ssl"}.get(option.lower())
        if not named or value.lower() not in variables.ON + variables.OFF:
            raise ImproperlyConfigured(
                "EMAIL_URL has an option that is not known. For TLS, start it with smtp+tls:// or smtps://."
            )
        if value.lower() in variables.ON:
            scheme = named
        elif scheme == named:
            scheme = "smtp"
    return scheme


def _split(name: str, value: str, *schemes: str) -> SplitResult:
    scheme, _, rest = value.partition("://")
    if scheme.lower() not in schemes:
        variables.refuse_quotes(name)
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(f'{s}://' for s in schemes)}.")
    # An option of a database may hold an @ of its own, as in host/name?user=ann@example.org.
    with_options = re.fullmatch(r"((?:[^/?#]*@)?[^/?#@:]*(?::\d+)?/[^?#@]*)\?\w+=.*", rest)
    credentials = (with_options[1] if with_options else rest).rpartition("@")[0]
    location = rest.removeprefix(credentials)
    if re.search(r"\s#", rest):
        variables.refuse_leftovers(name)
    if re.search(r"[/?#\[\]]", credentials):
        raise ImproperlyConfigured(
            f"{name} has a user or password that must be percent-encoded: "
            "write # as %23, / as %2F, ? as %3F, [ as %5B, ] as %5D and % as %25."
        )
    if re.search(r"\s", location.partition("?")[0]) or "#" in location or not rest.isprintable():
        raise ImproperlyConfigured(f"{name} has a space, a line break or a # that is no part of a URL.")
    try:
        parts = urlsplit(value)
        if parts.port != 0:
            return parts
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} is not a valid URL: check its host and port.")


def _host(name: str, parts: SplitResult) -> str:
    """The host in lower-case ASCII, with brackets if it is an IPv6 address."""
    host = parts.hostname or ""
    try:
        if ":" in host:
            return f"[{ipaddress.IPv6Address(host)}]"
        host = host if host.isascii() else idna.encode(host, uts46=True).decode()
        host.encode("idna")  # This refuses a label that is too long to look up.
        if HOST_NAME.fullmatch(host):
            return host
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} needs a host name or IP address, such as example.org.")


def _options(name: str, parts: SplitResult) -> dict[str, str]:
    try:
        return dict(parse_qsl(parts.query, strict_parsing=True))
    except ValueError:
        raise ImproperlyConfigured(f"{name} must have only name=value pairs after its ?.") from None
