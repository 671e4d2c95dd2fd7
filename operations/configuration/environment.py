"""What the settings work out from the operator's environment. Whatever is wrong is said in one line."""

import os
import re
import socket
import tempfile
from collections.abc import Callable
from email.utils import getaddresses
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import ifaddr
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from operations.configuration import addresses, variables

MAILBOX = r"[\w.!$%&'*+/=?^{|}~-]+@[\w.-]+"
SENDER = re.compile(rf"{MAILBOX}( \([^()]*\))?|[^<>]*<{MAILBOX}>")


def data_dir() -> Path:
    name = "OUTPOST_DATA_DIR"
    path = Path(variables.raw(name) or platformdirs.user_data_dir("outpost")).expanduser()
    try:
        if not path.is_dir():  # A folder that exists may well be called "Club #2".
            variables.refuse_leftovers(name)
            path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"{name} {path} cannot be used: {error.strerror}.") from None
    return path.absolute()


def unwritable(path: Path, cause: str | None = "it is read-only for this user") -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{path} cannot be written: {cause}. Give this user the right to write there, "
        "or check OUTPOST_DATA_DIR."
    )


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
        raise unwritable(path, error.strerror) from None
    try:
        secret = path.read_text().strip()
    except OSError as error:
        raise ImproperlyConfigured(f"{path} cannot be read: {error.strerror}. Check its owner.") from None
    if not secret:
        raise ImproperlyConfigured(f"{path} is empty. Delete it, and a new key will be made.")
    return secret


def database(folder: Path, *, kept_connections: int) -> dict[str, Any]:
    pool_size = variables.number("OUTPOST_DATABASE_POOL", default=12)
    if not variables.raw("DATABASE_URL"):
        return _sqlite(folder / "outpost.sqlite3")
    try:
        if file := addresses.sqlite_file():
            return _sqlite(file)
    except OSError as error:
        raise ImproperlyConfigured(f"The file in DATABASE_URL cannot be used: {error.strerror}.") from None
    config = addresses.postgres()
    config["ENGINE"] = "core.postgresql"
    config["OPTIONS"] = {"connect_timeout": 5, **config.get("OPTIONS", {})}
    config["CONN_HEALTH_CHECKS"] = True
    if pool_size:
        config["OPTIONS"]["pool"] = {
            "min_size": 2,
            "max_size": pool_size + kept_connections,
            "timeout": 10,
            # By default the pool waits ever longer between tries, and so sleeps through an outage's end.
            "reconnect_timeout": 1,
        }
    return config


def _sqlite(file: Path) -> dict[str, Any]:
    # Even a reader writes SQLite's journal, which lies beside the file.
    for path in (file.parent, file):
        if path.exists() and not os.access(path, os.R_OK | os.W_OK):
            raise unwritable(path)
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": str(file),
        # SQLite ignores row locks, so every transaction takes the write lock as it begins.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }


def mail_sender(site: str) -> str:
    if not (value := variables.raw("EMAIL_FROM")):
        host = urlsplit(site).hostname or "localhost"
        return f"Outpost <outpost@{'localhost' if ':' in host else host}>"
    if value.isprintable() and SENDER.fullmatch(value) and len(getaddresses([value])) == 1:
        return value
    variables.refuse_leftovers("EMAIL_FROM")
    raise ImproperlyConfigured(f"EMAIL_FROM must be like Our Club <games@example.org>, not {value!r}.")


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
