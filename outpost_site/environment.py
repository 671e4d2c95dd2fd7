"""Reading the operator's environment. Whatever is wrong with it is said in one line."""

import os
import socket
import tempfile
from collections.abc import Callable
from email.utils import getaddresses
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import ifaddr
import platformdirs
from django.core.exceptions import ImproperlyConfigured

POSTGRES_SCHEMES = ("postgres", "postgresql")
MAIL_SCHEMES = ("smtp", "smtp+tls", "smtp+ssl", "smtps")


def text(name: str, default: str = "") -> str:
    return os.environ.get(name, "").strip() or default


def switch(name: str, *, default: bool) -> bool:
    value = text(name, "on" if default else "off").lower()
    if value not in ("on", "true", "yes", "1", "off", "false", "no", "0"):
        raise ImproperlyConfigured(f"{name} must be on or off, not {value!r}.")
    return value in ("on", "true", "yes", "1")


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


def url(name: str, *schemes: str) -> str:
    """The URL, or "" if it is not set. Errors never repeat it, as it may hold a password."""
    value = text(name)
    try:
        parts = urlsplit(value)
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(f"{name} is not a valid URL: check its host and port.") from None
    if value and not value.startswith(tuple(f"{scheme}://" for scheme in schemes)):
        raise ImproperlyConfigured(f"{name} must start with {' or '.join(f'{s}://' for s in schemes)}.")
    return value


def origins(name: str) -> list[str]:
    """Hosts separated by commas. Each is HTTPS unless it is written with http://."""
    hosts = text(name).lower().replace(",", " ").split()
    return [(host if "://" in host else f"https://{host}").rstrip("/") for host in hosts]


def site_url() -> str:
    value = url("SITE_URL", "https", "http").rstrip("/")
    if value and (urlsplit(value).path or not urlsplit(value).hostname):
        raise ImproperlyConfigured("SITE_URL must be a host with no path, such as https://play.example.org.")
    return value


def data_dir() -> Path:
    path = Path(text("OUTPOST_DATA_DIR") or platformdirs.user_data_dir("outpost")).expanduser().absolute()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"OUTPOST_DATA_DIR {path} cannot be used: {error.strerror}.") from None
    return path


def kept_secret(path: Path, generate: Callable[[], str]) -> str:
    """A secret made on first use. When processes race to make it, the first link wins for all."""
    try:
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as file:
                file.write(generate())
                file.flush()
                os.link(file.name, path)
    except FileExistsError:
        pass
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be written: {error.strerror}.") from None
    return path.read_text().strip()


def database(folder: Path, *, kept_connections: int) -> dict[str, Any]:
    address = url("DATABASE_URL", *POSTGRES_SCHEMES, "sqlite") or f"sqlite:///{folder / 'outpost.sqlite3'}"
    if address.startswith("sqlite"):
        return {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": address.removeprefix("sqlite:///"),
            # SQLite ignores row locks, so every transaction takes the write lock as it begins.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    config: dict[str, Any] = environ.Env.db_url_config(address)
    config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    config["CONN_HEALTH_CHECKS"] = True
    if size := number("OUTPOST_DATABASE_POOL", default=12):
        config["OPTIONS"]["pool"] = {"min_size": 2, "max_size": size + kept_connections, "timeout": 10}
    return config


def mail() -> dict[str, Any]:
    address = url("EMAIL_URL", *MAIL_SCHEMES) or "consolemail://"
    config: dict[str, Any] = environ.Env.email_url_config(address)
    return {name: value for name, value in config.items() if value}


def mail_sender(site: str) -> str:
    value = text("EMAIL_FROM")
    found = getaddresses([value])
    if value and not (value.isprintable() and len(found) == 1 and "@" in found[0][1].strip("@")):
        raise ImproperlyConfigured(f"EMAIL_FROM must be like Our Club <games@example.org>, not {value!r}.")
    return value or f"Outpost <outpost@{urlsplit(site).hostname or 'localhost'}>"


def network_addresses() -> list[str]:
    """This machine's IPv4 addresses, as others on its network would type them."""
    found = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return [address for address in found if not address.startswith(("127.", "169.254."))]


def allowed_hosts(site: str) -> list[str]:
    """Never "*": links in password e-mails are built from the Host header."""
    local = ["localhost", "127.0.0.1", "[::1]"]
    if host := urlsplit(site).hostname:
        return [f"[{host}]" if ":" in host else host, *local]
    name = socket.gethostname()
    return [*local, "0.0.0.0", name, f"{name}.local", *network_addresses()]
