"""Real servers that stand between a site and its stores, and a certificate for them."""

import os
import shutil
import subprocess

import psycopg
import redis

from tests.support.servers import Process, free_port


def certificate(folder):
    """A certificate for localhost that nobody trusts yet, and its key."""
    cert, key = folder / "cert.pem", folder / "key.pem"
    make = (
        "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run([*make.split(), "-out", cert, "-keyout", key], check=True, capture_output=True)
    return cert, key


class TlsRedis(Process):
    def __init__(self, folder):
        self.port, (self.certificate, key) = free_port(), certificate(folder)
        self.url = f"rediss://localhost:{self.port}/0"
        self.trusted_url = f"{self.url}?ssl_ca_certs={self.certificate}"
        command = ["redis-server", "--bind", "127.0.0.1", "--port", 0, "--tls-port", self.port, "--save", ""]
        tls = ["--tls-cert-file", self.certificate, "--tls-key-file", key, "--tls-auth-clients", "no"]
        super().__init__([*command, *tls], folder / "tls-redis.log", cwd=folder)

    def is_ready(self):
        with redis.from_url(self.trusted_url) as client:
            return client.ping()


class PgBouncer(Process):
    """In transaction mode, with few connections to share."""

    missing = "PgBouncer is not installed: apt install pgbouncer, or brew install pgbouncer"
    program = shutil.which("pgbouncer") or shutil.which("/usr/sbin/pgbouncer")

    def __init__(self, postgres, database_url):
        port = free_port()
        self.url = database_url.replace(f":{postgres.port}/", f":{port}/")
        settings = postgres.folder / f"pgbouncer-{port}.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=postgres\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n"
        )
        as_user = {"user": "nobody"} if os.geteuid() == 0 else {}  # It refuses to run as root.
        super().__init__([self.program, settings], settings.with_suffix(".log"), **as_user)

    def is_ready(self):
        psycopg.connect(self.url).close()
        return True

    def stop(self):
        self.kill()  # Asked politely, it waits for its clients.
