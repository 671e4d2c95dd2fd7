import errno
import gc
import socket
import threading
from argparse import ArgumentParser
from typing import Any

from daphne.server import Server
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from notifications import site_values
from operations import startup
from operations.configuration import environment
from operations.oversize import LimitedOnlyInwards, limit_bodies
from outpost_site.asgi import application
from outpost_site.jobs import JOBS, WEB_HEARTBEAT

SOCKET_MESSAGE_BYTES = 64 * 1024


class Command(BaseCommand):
    help = "Migrate, then serve the site. Without REDIS_URL, run the periodic jobs too."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets others on the network in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: str, host: str, port: int, **options: Any) -> None:
        _check_free(host, port)
        startup.migrate()
        site_values.remember_address(_address(host, port))
        connection.close()
        gc.freeze()  # Start-up leaves many objects that every full collection would walk again.
        stop = threading.Event()
        for job in [WEB_HEARTBEAT, *([] if settings.REDIS_URL else JOBS)]:
            job.run_on_a_thread(stop)
        interface = host.replace(":", r"\:")

        def on_ready() -> None:
            limit_bodies(server.http_factory)
            server.ws_factory.protocol = LimitedOnlyInwards
            print(_greeting(host, port), flush=True)

        server = Server(
            application,
            endpoints=[f"tcp:port={port}:interface={interface}:backlog=1024"],
            websocket_max_message_size=SOCKET_MESSAGE_BYTES,
            websocket_max_frame_size=SOCKET_MESSAGE_BYTES,
            websocket_timeout=-1,  # By default Daphne closes every socket after a day.
            ready_callable=on_ready,
        )
        server.run()
        stop.set()
        if server.abort_start:
            raise CommandError(f"Could not listen on {host}, port {port}.")


def _check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OverflowError:
        raise CommandError(f"The port must be from 1 to 65535, not {port}.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is taken. Choose another with --port (make run PORT=8001)."
            ) from None
        raise CommandError(f"Could not listen on {host}, port {port}: {error.strerror}") from None


def _address(host: str, port: int) -> str:
    """The best guess at where others reach this process, for links in messages when SITE_URL is not set."""
    if host in ("0.0.0.0", "::"):
        host = next(iter(environment.network_addresses()), "127.0.0.1")
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _greeting(host: str, port: int) -> str:
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    lines = [f"Outpost is at {settings.SITE_URL or f'http://{shown}:{port}'}/"]
    if not settings.SITE_URL:
        addresses = environment.network_addresses() or ["<this machine's address>"]
        friends = " or ".join(f"http://{address}:{port}/" for address in addresses)
        if host in ("0.0.0.0", "::"):
            lines.append(f"Friends on the same network can join at {friends}")
        elif host in ("127.0.0.1", "localhost", "::1"):
            lines.append("To let friends on the same network in, start with `make run HOST=0.0.0.0`")
            lines.append(f"(or `outpost serve --host 0.0.0.0`) and send them {friends}")
    lines.append(f"Data folder: {settings.DATA_DIR}")
    if settings.REDIS_URL:
        lines.append("Deadlines and bots need `outpost worker --beat` running too.")
    if not settings.HAS_MAIL_SERVER:
        lines.append("EMAIL_URL is not set, so e-mails are printed here.")
    return "\n".join(lines)
