"""What `outpost doctor` tries. No check changes any data, and each fault comes with what to mend."""

import os
import smtplib
import socket
import ssl
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from email.utils import parseaddr
from pathlib import Path
from typing import Literal, cast
from urllib.parse import unquote, urlsplit

import redis
import requests
from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.core.mail.backends.smtp import EmailBackend
from django.db import Error, connection
from django.db.migrations.executor import MigrationExecutor

from accounts.providers import offered
from games.services import heartbeats
from notifications import site_values
from operations import sql
from operations.configuration import variables

TIMEOUT = 5


@dataclass(frozen=True)
class Finding:
    verdict: Literal["ok", "note", "FAULT"]
    seen: str
    mend: str = ""


def examine(*, mail_to: str = "") -> Iterator[tuple[str, Finding]]:
    yield "Data folder", _data_folder()
    database = _database()
    yield "Database", database
    yield "Redis", _redis()
    has_database = database.verdict == "ok"
    yield "Worker", _worker(has_database=has_database)
    yield "Mail", _mail(mail_to)
    yield "Site address", _site(has_database=has_database)
    for provider in offered.providers():
        yield f"Sign-in by {provider.name}", _provider(provider)


def _cause(error: BaseException) -> str:
    """The first line of an error, without any password that a server may have repeated."""
    text = str(error)
    if isinstance(error, smtplib.SMTPResponseException):
        words = error.smtp_error
        text = f"{error.smtp_code} {words.decode(errors='replace') if isinstance(words, bytes) else words}"
    written = [
        urlsplit(variables.raw(name)).password or "" for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL")
    ]
    for password in filter(None, [*written, *map(unquote, written)]):
        text = text.replace(password, "***")
    return " ".join(text.partition("\n")[0].split()).rstrip(".") or type(error).__name__


def _data_folder() -> Finding:
    if os.access(settings.DATA_DIR, os.W_OK):
        return Finding("ok", f"{settings.DATA_DIR} can be written.")
    mend = "Give this user the right to write there, or check OUTPOST_DATA_DIR."
    return Finding("FAULT", f"{settings.DATA_DIR} is read-only.", mend)


def _database() -> Finding:
    name, is_sqlite = connection.settings_dict["NAME"], connection.vendor == "sqlite"
    migrate = "Run `outpost migrate`, or start `outpost serve`."
    if is_sqlite and not Path(name).exists():  # Connecting would make it.
        mend = f"Set DATABASE_URL and OUTPOST_DATA_DIR as for the site. Is the site new? {migrate}"
        return Finding("FAULT", f"There is no database at {name}.", mend)
    try:
        executor = MigrationExecutor(connection)
        missing = executor.migration_plan(executor.loader.graph.leaf_nodes())
        is_read_only = sql.is_read_only()
    except Error as error:
        mend = (
            f"Check that {name} is Outpost's database and its disk has room, or restore a backup."
            if is_sqlite
            else "Start PostgreSQL, or correct the host, port, user, password and name in DATABASE_URL."
        )
        return Finding("FAULT", f"It cannot be used: {_cause(error)}.", mend)
    if is_read_only:
        mend = "Point DATABASE_URL at the primary server, and turn default_transaction_read_only off."
        return Finding("FAULT", "It takes no writes.", mend)
    if missing:
        return Finding("FAULT", f"It lacks {len(missing)} of this version's migrations.", migrate)
    return Finding("ok", f"{connection.display_name} answers, and is up to date.")


def _redis() -> Finding:
    if not settings.REDIS_URL:
        return Finding("ok", "REDIS_URL is not set, and one process needs none.")
    try:
        timeouts = {"socket_timeout": TIMEOUT, "socket_connect_timeout": TIMEOUT}
        with redis.Redis.from_url(settings.REDIS_URL, **timeouts) as client:
            client.set("outpost-doctor", "", px=1)  # A replica or a full server would still answer a ping.
    except (redis.RedisError, OSError) as error:
        if isinstance(error, redis.AuthenticationError):
            mend = "Correct the password in REDIS_URL, as in redis://:password@host:6379/0."
        elif "certificate" in str(error):
            mend = "Use the certificate's host in REDIS_URL. For a private authority, add ?ssl_ca_certs=FILE."
        elif isinstance(error, redis.ResponseError):
            mend = "Point REDIS_URL at a database that exists, on a server that takes writes and has room."
        else:
            mend = "Start Redis, or correct the host and port in REDIS_URL. With TLS, it starts rediss://."
        return Finding("FAULT", f"It cannot be used: {_cause(error)}.", mend)
    return Finding("ok", "It answers, and takes writes.")


def _worker(*, has_database: bool) -> Finding:
    if not has_database:
        return Finding("note", "Not tried, as its heartbeat is in the database.", "Mend the database first.")
    try:
        if heartbeats.why_nothing_is_settled() == heartbeats.NOT_STORING:
            return Finding("FAULT", heartbeats.NOT_STORING, "Free space on its disk, and read its log.")
        if heartbeats.is_alive("sweep"):
            return Finding("ok", "The deadline sweep is running.")
    except Error as error:
        mend = "Let the user in DATABASE_URL read and write Outpost's tables."
        return Finding("FAULT", f"Its heartbeat cannot be read: {_cause(error)}.", mend)
    mend = (
        "Start `outpost worker --beat`, with the same DATABASE_URL and REDIS_URL. It needs Redis to be up."
        if settings.REDIS_URL
        else "Start `outpost serve`, which runs the jobs itself when REDIS_URL is not set."
    )
    return Finding("FAULT", "The deadline sweep has not run lately, so clocks, bots and notices wait.", mend)


def _mail(mail_to: str) -> Finding:
    if not settings.HAS_MAIL_SERVER:
        seen = "EMAIL_URL is not set, so e-mails are only printed."
        return Finding("FAULT" if mail_to else "note", seen, "Set it if players are to get e-mail.")
    server = f"{settings.EMAIL_HOST}, port {settings.EMAIL_PORT},"
    backend = cast(EmailBackend, get_connection(timeout=TIMEOUT))
    try:
        backend.open()
        if mail_to:
            text = "`outpost doctor` sent this. Your site can send e-mail."
            EmailMessage("A test from Outpost", text, to=[mail_to], connection=backend).send()
        else:
            _offer_sender(cast(smtplib.SMTP, backend.connection))
    except (OSError, ValueError) as error:
        return Finding("FAULT", f"{server} cannot be used: {_cause(error)}.", _mail_remedy(error))
    finally:
        with suppress(OSError):
            backend.close()
    if mail_to:
        return Finding("ok", f"{server} took a test message for {mail_to}.")
    return Finding("ok", f"{server} accepts the sender. Nothing was sent: --mail-to ADDRESS sends a test.")


def _offer_sender(smtp: smtplib.SMTP) -> None:
    """Begins a message and stops before naming any recipient."""
    sender = parseaddr(settings.DEFAULT_FROM_EMAIL)[1]
    smtp.ehlo_or_helo_if_needed()
    code, words = smtp.mail(sender)
    if code != 250:
        raise smtplib.SMTPSenderRefused(code, words, sender)


def _mail_remedy(error: Exception) -> str:
    match error:
        case smtplib.SMTPAuthenticationError():
            return "Correct the user and password in EMAIL_URL. A % in a password is written as %25."
        case smtplib.SMTPSenderRefused(smtp_code=530):
            return "The server wants TLS or a password: use smtp+tls://user:password@host in EMAIL_URL."
        case smtplib.SMTPSenderRefused() | smtplib.SMTPDataError():
            return "Set EMAIL_FROM to an address that this server lets you send from."
        case smtplib.SMTPRecipientsRefused() | ValueError() if not isinstance(error, ssl.SSLError):
            return "Check the address, and that EMAIL_URL names a user who may send to it."
        case ssl.SSLCertVerificationError():
            return "Use the certificate's host in EMAIL_URL. For a private authority, set SSL_CERT_FILE."
        case ssl.SSLError() | smtplib.SMTPNotSupportedError() | smtplib.SMTPServerDisconnected():
            return (
                "Match EMAIL_URL to the server: smtps:// for port 465, smtp+tls:// for 587, smtp:// for 25."
            )
        case socket.gaierror():
            return "Correct the host in EMAIL_URL."
    return "Start the mail server, or correct the host and port in EMAIL_URL. A firewall may block the port."


def _site(*, has_database: bool) -> Finding:
    address = settings.SITE_URL
    if not address and has_database:
        with suppress(Error):
            address = site_values.address()
    if not address:
        seen = "Not tried, as SITE_URL is not set and the last address is in the database."
        return Finding("note", seen, "Mend the database first.")
    try:
        return _ask_site(address)
    except requests.exceptions.SSLError as error:
        mend = "Check that SITE_URL has the right scheme, and that the proxy has a certificate for its host."
        return Finding("FAULT", f"{address} fails at TLS: {_cause(_innermost(error))}.", mend)
    except requests.RequestException as error:
        mend = "Start `outpost serve` and any proxy. Check SITE_URL, its name's DNS record and the firewall."
        return Finding("FAULT", f"{address} does not answer: {_cause(_innermost(error))}.", mend)


def _ask_site(address: str) -> Finding:
    def get(path: str) -> requests.Response:
        direct = {"no_proxy": urlsplit(address).hostname or ""}
        return requests.get(address + path, timeout=TIMEOUT, allow_redirects=False, proxies=direct)

    # /healthz answers to any host and scheme, so it cannot show that the site knows its own address.
    answer = get("/api/v1/openapi.json")
    seen = f"{address} answers {answer.status_code}."
    if answer.is_redirect:
        mend = (
            "Set SITE_URL to the final address. A proxy must set X-Forwarded-Proto, with OUTPOST_PROXIES=1."
        )
        return Finding("FAULT", f"{address} redirects to {answer.headers['Location']}.", mend)
    if answer.status_code == 400:
        return Finding("FAULT", seen, "Restart the site with this SITE_URL, and let the proxy pass Host on.")
    if answer.status_code >= 500:
        return Finding("FAULT", seen, "Start `outpost serve`, and check that the proxy leads to its port.")
    if not answer.ok or '"Outpost"' not in answer.text:
        return Finding("FAULT", f"{seen} That is not Outpost.", "Correct SITE_URL, or where the proxy leads.")
    health = get("/healthz")
    if not health.ok:
        mend = (
            "Mend any fault above. If there is none, read the site's log and compare its settings with these."
        )
        return Finding("FAULT", f"{address} answers, but /healthz says {health.text[:200]}", mend)
    return Finding("ok", f"{address} answers, and is healthy.")


def _provider(provider: offered.Provider) -> Finding:
    """Only a sign-in can try the id and the secret."""
    site = settings.SITE_URL or "<the address of the site>"
    callback = f"Its callback address is {site}{provider.callback_path}"
    if provider.issuer and (fault := _issuer_fault(provider.issuer)):
        mend = "Start the provider, or set OUTPOST_OIDC_URL to its issuer."
        return Finding("FAULT", f"{fault} {callback}", mend)
    if not settings.SITE_URL:
        return Finding("note", callback, "Set SITE_URL, because a provider accepts only the exact address.")
    return Finding("ok", callback)


def _issuer_fault(issuer: str) -> str:
    address = f"{issuer}/.well-known/openid-configuration"
    try:
        answer = requests.get(address, timeout=TIMEOUT)
        answer.raise_for_status()
        described = answer.json()
    except requests.RequestException as error:
        return f"{address} cannot be read: {_cause(_innermost(error))}."
    needed = ("issuer", "authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri")
    missing = [name for name in needed if not isinstance(described, dict) or name not in described]
    return f"{address} lacks {', '.join(missing)}." if missing else ""


def _innermost(error: BaseException) -> BaseException:
    """Requests wraps the plain cause in several errors of its own."""
    while inner := error.__cause__ or error.__context__:
        error = inner
    return error
